/* GCC's "profile" pass ignores every edge that leaves a musttail call, so the counts derived from
   its graph say that nothing ever got there.  An empty asm before the call gives the graph an exit,
   as GCC assumes that an asm may not return.  -fprofile-use would not find that exit and would
   reject the counters, so only coverage gets it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "tail-calls.h"

static std::vector<gcall *>
mandatory_tail_calls (function *fn)
{
  std::vector<gcall *> calls;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (at)); call && gimple_call_must_tail_p (call))
        calls.push_back (call);
  return calls;
}

static void
add_exit_before (gcall *call)
{
  gasm *exit = gimple_build_asm_vec ("", nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (exit, true);
  gimple_set_location (exit, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_before (&at, exit, GSI_SAME_STMT);
}

void
prepare_mandatory_tail_calls ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      function *fn = DECL_STRUCT_FUNCTION (node->decl);
      if (!profile_ignores_tail_calls_of (fn))
        continue;
      std::vector<gcall *> calls = mandatory_tail_calls (fn);
      if (flag_test_coverage && !flag_profile_values)
        {
          push_cfun (fn);
          std::ranges::for_each (calls, add_exit_before);
          pop_cfun ();
        }
      else if (!calls.empty ())
        {
          inform (gimple_location (calls[0]),
                  "compactprof: a GCC profile cannot hold the counts of code that leads only to "
                  "%<musttail%> calls; add %<-fprofile-partial-training%> to %<-fprofile-use%>, "
                  "or that code is taken as never run");
          return;
        }
    }
}
