/* GCC's headers, in the order they need, and every difference between GCC 11 and 16.  */
#ifndef COMPACTPROF_GCC_COMPAT_H
#define COMPACTPROF_GCC_COMPAT_H

/* The standard headers come first: GCC's poison names that they use.  */
#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

// clang-format off
#include "gcc-plugin.h"
#include "bversion.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "tree-pass.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic-core.h"
#include "file-prefix-map.h"
#include "flags.h"
#include "fold-const.h"
#include "stringpool.h"
#include "attribs.h"
#include "calls.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "tree-chrec.h"
#include "tree-scalar-evolution.h"
#include "context.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimplify.h"
#include "langhooks.h"
#include "opts.h"
#include "output.h"
#include "predict.h"
#include "insn-config.h"
#include "recog.h"
#include "toplev.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "varasm.h"
// clang-format on

/* Their header needs others that not every installation has.  */
void ipa_free_fn_summary ();
void ipa_free_size_summary ();

#define GCC_MAJOR (BUILDING_GCC_VERSION / 1000)

/* Whether gcov_info has a checksum after its stamp.  */
constexpr bool gcov_info_has_checksum = GCC_MAJOR >= 12;

/* Whether this command inserts counters of any kind.  */
inline bool
compiling_with_counters ()
{
#if GCC_MAJOR >= 15
  return profile_arc_flag || condition_coverage_flag || path_coverage_flag;
#elif GCC_MAJOR == 14
  return profile_arc_flag || condition_coverage_flag;
#else
  return profile_arc_flag;
#endif
}

/* Whether the "profile" pass leaves the edges after a musttail call out of its graph.  */
constexpr bool profile_ignores_mandatory_tail_calls = GCC_MAJOR >= 15;

/* A source path as a .gcno file has it.  */
inline const char *
source_name_in_profiles (const char *path)
{
#if GCC_MAJOR >= 12
  return remap_profile_filename (path);
#else
  return path;
#endif
}

inline bool
linking_executable ()
{
  return in_lto_p
         && (flag_lto_linker_output == LTO_LINKER_OUTPUT_PIE
             || flag_lto_linker_output == LTO_LINKER_OUTPUT_EXEC);
}

/* Code for a position-independent executable can end up in a library too, if seldom.  */
inline bool
surely_in_executable ()
{
  return !flag_pic || linking_executable ();
}

inline bool
may_be_in_library ()
{
  return flag_pic && !flag_pie && !linking_executable ();
}

/* The most that GCC will align FN's entry to, as a power of two.  */
inline int
function_alignment_log (function *fn)
{
  int bytes = symtab_node::get (fn->decl)->definition_alignment () / BITS_PER_UNIT;
#if GCC_MAJOR >= 14
  bytes = MAX (bytes, flag_min_function_alignment);
#endif
  int log = floor_log2 (bytes);
  if (!DECL_USER_ALIGN (fn->decl) && optimize_function_for_speed_p (fn))
    log = MAX (log, align_functions.levels[0].log);
  return log;
}

#endif
