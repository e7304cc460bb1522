/* The plugin's steps, in the order they run.  plugin.cc places them among GCC's passes.  */
#ifndef COMPACTPROF_PASSES_H
#define COMPACTPROF_PASSES_H

#include "target/gcc-compat.h"

/* unit.cc: replace GCC's counters and descriptors by markers and table entries.  */
void take_over_unit (bool atomic);

/* warnings.cc: keep markers from causing warnings.  */
void silence_optimiser_warnings (function *);

/* branches.cc: count short branches without branching.  */
unsigned count_branches_by_condition (function *);

/* loops.cc: count call-free loops in registers.  */
unsigned count_loops_in_registers (function *);

/* count.cc: turn markers into updates of a block of physical counters.  */
unsigned lower_markers (function *);
void define_leaf_flag (function *);

/* call-target.cc: put the profile id in front of a function that can be called indirectly.  */
void emit_profile_id (function *);

/* embed.cc: the runtime, and the check that an -flto link has the plugin.  */
void announce_plugin ();
void embed_runtime ();

/* default-profile.cc: where runs go by default, and a warning if they have not been converted.  */
std::string default_profile_directory ();
void warn_if_unconverted ();

#endif
