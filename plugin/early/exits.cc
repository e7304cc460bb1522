/* The graph of GCC's "profile" pass has no way out of a function at a musttail call or at a
   built-in exec, so the counts derived from it are wrong on both sides of the call.  An empty asm
   gives the graph an exit, as GCC assumes that an asm may not return.  -fprofile-use would not find
   that exit and would reject the counters, so only coverage gets it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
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

static void
add_exit (cgraph_node *caller, gcall *call)
{
  push_cfun (DECL_STRUCT_FUNCTION (caller->decl));
  gasm *exit = gimple_build_asm_vec ("", nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (exit, true);
  gimple_set_location (exit, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  /* Nothing may follow a tail call, and a failed exec is counted only by what follows it.  */
  if (gimple_call_must_tail_p (call))
    gsi_insert_before (&at, exit, GSI_SAME_STMT);
  else
    gsi_insert_after (&at, exit, GSI_SAME_STMT);
  pop_cfun ();
}

static std::vector<cgraph_edge *>
calls_without_exit ()
{
  std::vector<cgraph_edge *> calls;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    for (cgraph_edge *list : { node->callees, node->indirect_calls })
      for (cgraph_edge *call = list; call; call = call->next_callee)
        if (call->call_stmt
            && (is_ignored_tail_call (call->call_stmt) || is_built_in_exec (call->call_stmt)))
          calls.push_back (call);
  return calls;
}

void
add_missing_exits ()
{
  for (cgraph_edge *call : calls_without_exit ())
    if (flag_test_coverage && !flag_profile_values)
      add_exit (call->caller, call->call_stmt);
    else if (is_ignored_tail_call (call->call_stmt))
      {
        inform (gimple_location (call->call_stmt),
                "compactprof: a GCC profile cannot hold the counts of code that leads only to "
                "%<musttail%> calls; add %<-fprofile-partial-training%> to %<-fprofile-use%>, "
                "or that code is taken as never run");
        return;
      }
}
