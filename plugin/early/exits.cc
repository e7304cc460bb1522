/* The graph of GCC's "profile" pass has no way out of a function at a musttail call or at a
   built-in exec, so the counts derived from it are wrong on both sides of the call.  An empty asm
   gives the graph an exit, as GCC assumes that an asm may not return.  -fprofile-use would not find
   that exit and would reject the counters, so only coverage gets it. SPDX-License-Identifier:
   GPL-3.0-or-later  */
#include "exits.h"

/* Any other exec is an unknown function to GCC, and has its exit.  */
static bool
is_built_in_exec (gcall *call)
{
  return std::ranges::any_of (std::array{ BUILT_IN_EXECL, BUILT_IN_EXECLE, BUILT_IN_EXECLP,
                                          BUILT_IN_EXECV, BUILT_IN_EXECVE, BUILT_IN_EXECVP },
                              [call] (built_in_function code)
                                { return gimple_call_builtin_p (call, code); })
         && !stmt_ends_bb_p (call);
}

static bool
is_ignored_tail_call (gcall *call)
{
  return profile_ignores_mandatory_tail_calls && gimple_call_must_tail_p (call);
}

static std::vector<gcall *>
calls_without_exit (function *fn)
{
  std::vector<gcall *> calls;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
          call && (is_ignored_tail_call (call) || is_built_in_exec (call)))
        calls.push_back (call);
  return calls;
}

static void
add_exit (gcall *call)
{
  gasm *exit = gimple_build_asm_vec ("", nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (exit, true);
  gimple_set_location (exit, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  /* Nothing may follow a tail call, and a failed exec is counted only by what follows it.  */
  (gimple_call_must_tail_p (call) ? gsi_insert_before : gsi_insert_after) (&at, exit,
                                                                           GSI_SAME_STMT);
}

void
add_missing_exits ()
{
  bool is_for_coverage = flag_test_coverage && !flag_profile_values;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      push_cfun (DECL_STRUCT_FUNCTION (node->decl));
      std::vector<gcall *> calls = calls_without_exit (cfun);
      if (is_for_coverage)
        std::ranges::for_each (calls, add_exit);
      pop_cfun ();
      if (auto tail = std::ranges::find_if (calls, is_ignored_tail_call);
          !is_for_coverage && tail != calls.end ())
        {
          inform (gimple_location (*tail),
                  "compactprof: a GCC profile cannot hold the counts of code that leads only to "
                  "%<musttail%> calls; add %<-fprofile-partial-training%> to %<-fprofile-use%>, "
                  "or that code is taken as never run");
          return;
        }
    }
}
