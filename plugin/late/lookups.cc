/* Decide where a function finds its block of counters: on entry, and again after anything that may
   have moved it to another thread (a fiber switch) or process (a fork).  A lookup is placed only
   where a marker can be reached before the next such statement.  */
#include "lookups.h"
#include "abi/abi.h"
#include "early/identity.h"
#include "thread-changes.h"

/* Of the function being lowered.  */
static bool pinned, numbered;

static bool
loses_pointer (gimple *statement)
{
  return pinned ? may_fork_unseen (statement) : may_change_thread (statement);
}

namespace
{

struct block_state
{
  /* Entered in a way that leaves no usable pointer, and no edge to put a lookup on.  */
  bool starts_afresh;
  bool keeps_pointer;
  bool needs_pointer; /* On entry.  */

  bool expects_pointer () const { return needs_pointer && !starts_afresh; }
};

}

static bool
starts_afresh (basic_block block)
{
  if (single_pred_p (block) && single_pred (block) == ENTRY_BLOCK_PTR_FOR_FN (cfun))
    return !numbered;
  edge in;
  edge_iterator position;
  FOR_EACH_EDGE (in, position, block->preds)
    if (in->flags & EDGE_COMPLEX)
      {
        gimple_stmt_iterator last = gsi_last_nondebug_bb (in->src);
        if (gsi_end_p (last) || !computed_goto_p (gsi_stmt (last)))
          return true;
      }
  return false;
}

static std::vector<block_state>
analyse_blocks ()
{
  std::vector<block_state> states (last_basic_block_for_fn (cfun));
  std::vector<basic_block> needy;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      block_state &state = states[block->index];
      state.starts_afresh = starts_afresh (block);
      state.keeps_pointer = true;
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at) && state.keeps_pointer;
           gsi_next (&at))
        {
          state.needs_pointer |= is_marker (gsi_stmt (at));
          state.keeps_pointer = !loses_pointer (gsi_stmt (at));
        }
      if (state.expects_pointer ())
        needy.push_back (block);
    }

  while (!needy.empty ())
    {
      block = needy.back ();
      needy.pop_back ();
      edge in;
      edge_iterator position;
      FOR_EACH_EDGE (in, position, block->preds)
        {
          block_state &before = states[in->src->index];
          if (before.keeps_pointer && !before.needs_pointer)
            {
              before.needs_pointer = true;
              if (before.expects_pointer ())
                needy.push_back (in->src);
            }
        }
    }
  return states;
}

/* By GCC's guess, BLOCK runs in so few of its function's calls that size matters more.  */
static bool
is_seldom (basic_block block)
{
  profile_count calls = ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  return !optimize || optimize_bb_for_size_p (block) || block->count < calls.apply_scale (1, 4);
}

/* Gives a pointer to those successors of BLOCK that expect one.  */
static void
supply_successors (basic_block block, const std::vector<block_state> &states, block_code *code)
{
  std::vector<edge> expecting;
  edge out;
  edge_iterator position;
  FOR_EACH_EDGE (out, position, block->succs)
    if (states[out->dest->index].expects_pointer ())
      expecting.push_back (out);
  if (expecting.empty ())
    return;

  gimple_stmt_iterator last = gsi_last_nondebug_bb (block);
  if (!gsi_end_p (last) && is_ctrl_stmt (gsi_stmt (last))
      && (expecting.size () > 1 || expecting[0]->flags & EDGE_ABNORMAL))
    gsi_insert_before (&last, code->lookup (false, is_seldom (block)), GSI_SAME_STMT);
  else
    for (edge out : expecting)
      gsi_insert_on_edge (out, code->lookup (false, is_seldom (block) || is_seldom (out->dest)));
}

/* An ifunc resolver may have none until its first statement has run.  */
static edge
first_edge_with_thread_pointer ()
{
  edge entry = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  for (gimple_stmt_iterator at = gsi_start_bb (entry->dest); numbered && !gsi_end_p (at);
       gsi_next (&at))
    if (tree callee = is_gimple_call (gsi_stmt (at)) ? gimple_call_fndecl (gsi_stmt (at)) : NULL)
      if (symbol_name (callee) == CP_PREFIX "resolver")
        return split_block (entry->dest, gsi_stmt (at));
  return entry;
}

void
insert_lookups (const counter_block &counters, block_code *code)
{
  pinned = counters.pinned;
  numbered = counters.is_numbered ();
  edge entry = first_edge_with_thread_pointer ();
  std::vector<block_state> states = analyse_blocks ();
  if (numbered || states[entry->dest->index].expects_pointer ())
    gsi_insert_on_edge (entry, code->lookup (numbered, false));

  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      bool has_pointer = states[block->index].expects_pointer (), after_call = false;
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        if (loses_pointer (gsi_stmt (at)))
          has_pointer = false, after_call = true;
        else if (!has_pointer && is_marker (gsi_stmt (at)))
          {
            gsi_insert_before (
                &at,
                code->lookup (false, is_seldom (block) && (after_call || block != entry->dest)),
                GSI_SAME_STMT);
            has_pointer = true;
          }
      if (!has_pointer)
        supply_successors (block, states, code);
    }
  gsi_commit_edge_inserts ();
}
