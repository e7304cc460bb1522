/* Turn markers into updates of one block of physical counters per emitted function.  Runs after
   "optimized", so neither the optimisers nor the sanitizers ever see a counter.
     before                   after
     MARK_ADD (f, 2, 1);      block = lookup ();
     MARK_ADD (g, 0, 1);      block[0] += 1;        the map says: word 0 is f's 2 and g's 0
     work ();                 work ();
     MARK_ADD (f, 3, 1);      block = lookup ();  block[1] += 1;
   With -flto this happens at link time, whatever flags the link has.  */
#include "count.h"
#include "bare-count.h"
#include "guessed-targets.h"
#include "implied-counts.h"
#include "instructions.h"
#include "lookups.h"
#include "small-functions.h"
#include "target/runtime-choice.h"
#include "thread-changes.h"

/* Under -fnon-call-exceptions the inliner takes a marker for something that can throw.  */
static void
remove_marker_exception_edges ()
{
  bool changed = false;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      gimple_stmt_iterator last = gsi_last_nondebug_bb (block);
      if (!gsi_end_p (last) && is_marker (gsi_stmt (last))
          && remove_stmt_from_eh_lp (gsi_stmt (last)))
        {
          remove_edge (EDGE_SUCC (block, EDGE_SUCC (block, 0)->flags & EDGE_EH ? 0 : 1));
          if (single_succ_p (block))
            single_succ_edge (block)->probability = profile_probability::always ();
          changed = true;
        }
    }
  if (!changed)
    return;
  free_dominance_info (CDI_DOMINATORS);
  if (current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
  cleanup_tree_cfg ();
  maybe_remove_unreachable_handlers ();
}

unsigned
lower_markers (function *fn)
{
  if (fn->can_throw_non_call_exceptions)
    remove_marker_exception_edges ();
  if (HOSTED_RUNTIME_CHOSEN)
    note_thread_changes ();
  bool for_speed = HOSTED_RUNTIME_CHOSEN && optimize && !optimize_debug;
  if (for_speed)
    count_guessed_targets_directly ();
  std::vector<update> updates = collect_updates ();
  if (updates.empty ())
    return 0;
  if (!HOSTED_RUNTIME_CHOSEN)
    return lower_for_bare_runtime (updates);

  if (for_speed)
    {
      remove_implied_increments (&updates);
      align_if_small (fn);
    }
  counter_block block (updates);
  block_code code (block);
  if (!code.is_naked)
    insert_lookups (block, &code);
  for (const update &update : updates)
    {
      gimple_stmt_iterator at = gsi_for_stmt (update.statement);
      gsi_insert_seq_before (&at, code.count (update), GSI_SAME_STMT);
      gsi_remove (&at, true);
    }
  code.add_cold_paths ();
  return TODO_update_ssa;
}
