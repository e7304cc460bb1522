/* Take a unit over from libgcov: mark its functions, and swap GCC's descriptors, constructor and
   destructor for entries in the binary's tables (see sections.h).  Runs before "whole-program",
   when the descriptors exist and nothing has been inlined or streamed for -flto.  */
#include "unit.h"
#include "bare-request.h"
#include "default-profile.h"
#include "descriptor.h"
#include "embed.h"
#include "events.h"
#include "flow.h"
#include "mark.h"
#include "runtime-calls.h"
#include "tables.h"
#include "target/runtime-choice.h"

void
take_over_unit (counting_options options)
{
  unit_descriptor unit = {};
  bool described = read_gcov_descriptors (&unit);
  uint64_t hash = hash_of_unit (unit);

  marker common = {};
  common.unit = hash;
  common.atomic = options.atomic;
  common.for_coverage = flag_test_coverage;
  common.keeps_thread = !options.fibers;
  /* Without a system, an interrupt or a debugger may take the counts at any moment.  */
  common.expects_signals = !HOSTED_RUNTIME_CHOSEN || unit_handles_signals ();
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (gimple_in_ssa_p (DECL_STRUCT_FUNCTION (node->decl)) && !registers_with_libgcov (node))
      {
        push_cfun (DECL_STRUCT_FUNCTION (node->decl));
        int position = mark_function (unit, common);
        if (position >= 0)
          unit.functions[position].flow = describe_flow (cfun);
        pop_cfun ();
      }
  remove_gcov_data ();
  if (!described)
    return;
  if (!HOSTED_RUNTIME_CHOSEN)
    {
      std::string text = bare_request () + table_entries (unit, default_profile_directory ());
      symtab->finalize_toplevel_asm (build_string (text.size () + 1, text.c_str ()));
      return;
    }

  std::string text = runtime_request () + table_entries (unit, default_profile_directory ());
  /* These draw libgcov's __gcov_dump and __gcov_reset into the link, and with them its writer for
     units that are not ours.  A library exports the two, unless it is to export only what it names:
     a program that gets its own from libgcov reaches the library's counts in a slower way.  */
  if (insert_event_calls () || (flag_shlib && default_visibility < VISIBILITY_HIDDEN))
    text += "\t.globl __gcov_dump_int\n\t.globl __gcov_reset_int\n";
  if (flag_generate_lto)
    define_libgcov_stand_ins ();
  symtab->finalize_toplevel_asm (build_string (text.size () + 1, text.c_str ()));
}
