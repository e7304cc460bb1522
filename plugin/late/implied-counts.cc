/* GCC counts few edges of each function, but inlining brings counts together that imply each other.
   An increment is needless if every path on from it, or every path to it, meets another one before
   anything that separates counts.  Those others then stand for its markers too.  One path may lack
   an increment and is given one, so their number never grows.
     before                       after
     f += 1;
     if (c) g += 1; else h += 1;  if (c) g_and_f += 1; else h_and_f += 1;  */
#include "implied-counts.h"

/* These bound the compile time and the growth of the map.  */
static const unsigned most_blocks_crossed = 4, most_markers_moved = 16;

namespace
{

/* The next increments on all paths in one direction.  */
struct frontier
{
  std::vector<size_t> increments;
  std::vector<edge> gaps;
};

class simplifier
{
public:
  explicit simplifier (std::vector<update> *);
  void remove_from_blocks (const std::vector<basic_block> &order, bool forwards);

private:
  struct stretch
  {
    std::optional<size_t> increment;
    bool fills_block;
  };

  stretch stretch_at (basic_block, bool start) const;
  bool look_beyond (basic_block, unsigned crossed, frontier *) const;
  void remove_if_implied (basic_block);
  size_t fill_gap (edge, const marker &);

  std::vector<update> &updates;
  std::map<gimple *, size_t> increments;
  bool forwards = true;
};

simplifier::simplifier (std::vector<update> *all) : updates (*all)
{
  for (size_t i = 0; i < updates.size (); i++)
    if (updates[i].is_increment ())
      increments[updates[i].statement] = i;
}

/* What runs together with the START of BLOCK, or else with its end.  */
simplifier::stretch
simplifier::stretch_at (basic_block block, bool start) const
{
  for (gimple_stmt_iterator at = start ? gsi_start_bb (block) : gsi_last_bb (block);
       !gsi_end_p (at); start ? gsi_next (&at) : gsi_prev (&at))
    if (auto found = increments.find (gsi_stmt (at)); found != increments.end ())
      return { found->second, false };
    else if (!is_marker (gsi_stmt (at)) && separates_counts (gsi_stmt (at)))
      return { std::nullopt, false };
  return { std::nullopt, true };
}

/* Extends FOUND by the paths from BLOCK.  False, with no change, if none meets an increment.  */
bool
simplifier::look_beyond (basic_block block, unsigned crossed, frontier *found) const
{
  frontier beyond;
  for (edge path : forwards ? block->succs : block->preds)
    {
      basic_block next = forwards ? path->dest : path->src;
      if (path->flags & EDGE_COMPLEX || next->index < NUM_FIXED_BLOCKS)
        return false;
      bool has_no_other_path = forwards ? single_pred_p (next) : single_succ_p (next);
      stretch near = has_no_other_path ? stretch_at (next, forwards) : stretch{};
      if (near.increment)
        beyond.increments.push_back (*near.increment);
      else if (!near.fills_block || crossed == most_blocks_crossed
               || !look_beyond (next, crossed + 1, &beyond))
        beyond.gaps.push_back (path);
    }
  if (beyond.increments.empty ())
    return false;
  found->increments.append_range (beyond.increments);
  found->gaps.append_range (beyond.gaps);
  return true;
}

size_t
simplifier::fill_gap (edge gap, const marker &like)
{
  gasm *statement = build_marker (like);
  updates.push_back ({ statement, {}, gap->count ().to_frequency (cfun), 0 });
  gsi_insert_on_edge_immediate (gap, statement);
  return increments[statement] = updates.size () - 1;
}

void
simplifier::remove_if_implied (basic_block block)
{
  std::optional<size_t> own = stretch_at (block, !forwards).increment;
  frontier found;
  if (!own || updates[*own].markers.size () > most_markers_moved || !look_beyond (block, 0, &found)
      || found.gaps.size () > 1 || std::ranges::contains (found.increments, *own))
    return;
  /* Filling a gap can cost a jump.  */
  if (!found.gaps.empty () && found.gaps[0]->count () > block->count.apply_scale (3, 4))
    return;

  std::vector<marker> markers = std::exchange (updates[*own].markers, {});
  increments.erase (updates[*own].statement);
  gimple_stmt_iterator at = gsi_for_stmt (updates[*own].statement);
  gsi_remove (&at, true);
  for (edge gap : found.gaps)
    found.increments.push_back (fill_gap (gap, markers.front ()));
  for (size_t heir : found.increments)
    updates[heir].markers.append_range (markers);
}

void
simplifier::remove_from_blocks (const std::vector<basic_block> &order, bool to_successors)
{
  forwards = to_successors;
  for (basic_block block : order)
    remove_if_implied (block);
}

}

void
remove_implied_increments (std::vector<update> *updates)
{
  std::vector<basic_block> order = blocks_in_flow_order ();
  simplifier function (updates);
  function.remove_from_blocks (order, true);
  std::ranges::reverse (order);
  function.remove_from_blocks (order, false);
  std::erase_if (*updates, [] (const update &each) { return each.markers.empty (); });
}
