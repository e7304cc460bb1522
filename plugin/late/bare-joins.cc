/* On a small target, naming a counter takes far less code than incrementing it.
     before                                 after
     if (c) { a (); block[0] += 1; }        if (c) { a (); which = &block[0]; }
     else { b (); block[1] += 1; }          else { b (); which = &block[1]; }
                                            *which += 1;  */
#include "bare-joins.h"

/* Whether the marker could as well come at the end of its block.  */
static bool
ends_its_block (gimple *marker)
{
  gimple_stmt_iterator at = gsi_for_stmt (marker);
  for (gsi_next (&at); !gsi_end_p (at); gsi_next (&at))
    if (!is_marker (gsi_stmt (at)) && separates_counts (gsi_stmt (at)))
      return false;
  return true;
}

static bool
is_movable (const update &update)
{
  basic_block block = gimple_bb (update.statement);
  return update.is_increment () && optimize_bb_for_size_p (block) && single_succ_p (block)
         && !(single_succ_edge (block)->flags & EDGE_COMPLEX) && ends_its_block (update.statement);
}

/* make_forwarder_block gives its filter no context.  */
static std::set<basic_block> forwarded;

std::vector<joined_increments>
join_increments (const std::vector<update> &updates)
{
  std::map<int, std::vector<const update *>> by_successor;
  std::set<basic_block> taken;
  for (const update &update : updates)
    if (is_movable (update) && taken.insert (gimple_bb (update.statement)).second)
      by_successor[single_succ (gimple_bb (update.statement))->index].push_back (&update);

  std::vector<joined_increments> joins;
  for (const auto &[index, arrivals] : by_successor)
    {
      basic_block successor = BASIC_BLOCK_FOR_FN (cfun, index);
      if (arrivals.size () < 2 || index == EXIT_BLOCK || bb_has_abnormal_pred (successor)
          || bb_has_eh_pred (successor)
          || (current_loops && successor->loop_father->header == successor))
        continue;
      forwarded.clear ();
      for (const update *each : arrivals)
        forwarded.insert (gimple_bb (each->statement));
      auto is_forwarded = [] (edge in) { return forwarded.contains (in->src); };
      joins.push_back ({ make_forwarder_block (successor, is_forwarded, nullptr)->src, arrivals });
    }
  return joins;
}
