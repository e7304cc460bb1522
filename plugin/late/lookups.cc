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

struct lookup_site
{
  basic_block block;
  profile_count count;
  gimple *before;
  edge on_edge;
  lookup_form form = LOOKUP_INLINE;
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

/* Gives a pointer to those successors of BLOCK that expect one.  */
static void
supply_successors (basic_block block, const std::vector<block_state> &states,
                   std::vector<lookup_site> *sites)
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
    sites->push_back ({ block, block->count, gsi_stmt (last), nullptr });
  else
    for (edge out : expecting)
      sites->push_back ({ out->dest, out->count (), nullptr, out });
}

static std::vector<lookup_site>
find_sites (const std::vector<block_state> &states)
{
  std::vector<lookup_site> sites;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      bool has_pointer = states[block->index].expects_pointer ();
      for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        if (loses_pointer (gsi_stmt (at)))
          has_pointer = false;
        else if (!has_pointer && is_marker (gsi_stmt (at)))
          {
            sites.push_back ({ block, block->count, gsi_stmt (at), nullptr });
            has_pointer = true;
          }
      if (!has_pointer)
        supply_successors (block, states, &sites);
    }
  return sites;
}

/* A call is an eighth of the size of a lookup, and twice as slow.  Time goes into functions that
   are small or that loop, so a long run of calls gets the short form, like what seldom runs.  */
static void
choose_forms (std::vector<lookup_site> *sites)
{
  const unsigned longest_run = 8, calls_worth_a_routine = 2, failures_worth_one = 8;
  auto is_seldom = [] (const lookup_site &site) { return seldom_runs (site.block, site.count); };
  unsigned run
      = std::ranges::count_if (*sites, [&] (const lookup_site &site)
                                 { return !is_seldom (site) && !is_in_loop (site.block); });
  auto is_short = [&] (const lookup_site &site)
    { return is_seldom (site) || (optimize && run > longest_run && !is_in_loop (site.block)); };
  unsigned calls = std::ranges::count_if (*sites, is_short);
  for (lookup_site &site : *sites)
    site.form = calls >= calls_worth_a_routine && is_short (site) ? LOOKUP_BY_CALL
                : sites->size () - calls >= failures_worth_one    ? LOOKUP_FAILS_TO_CALL
                                                                  : LOOKUP_INLINE;
}

/* An ifunc resolver may have none until its first statement has run.  */
static edge
first_edge_with_thread_pointer ()
{
  edge entry = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  for (gimple_stmt_iterator at = gsi_start_bb (entry->dest); numbered && !gsi_end_p (at);
       gsi_next (&at))
    if (tree callee = is_gimple_call (gsi_stmt (at)) ? gimple_call_fndecl (gsi_stmt (at)) : nullptr)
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
    gsi_insert_on_edge (entry, code->lookup (numbered, LOOKUP_INLINE));

  std::vector<lookup_site> sites = find_sites (states);
  choose_forms (&sites);
  for (const lookup_site &site : sites)
    if (site.on_edge)
      gsi_insert_on_edge (site.on_edge, code->lookup (false, site.form));
    else
      {
        gimple_stmt_iterator at = gsi_for_stmt (site.before);
        gsi_insert_before (&at, code->lookup (false, site.form), GSI_SAME_STMT);
      }
  gsi_commit_edge_inserts ();
}
