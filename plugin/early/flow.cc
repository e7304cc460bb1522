/* Copy each function's flow graph from inside GCC's "profile" pass.

   The graph that -fprofile-use and gcov solve exists only there: it has fake edges, and marks on
   the edges that are derived or ignored.  Afterwards the pass removes both and merges blocks.  No
   plugin event falls in between, so for the length of the pass we listen on two hooks, and copy
   the graph at whichever comes first:
     - the CFG hook that announces the removal of the first fake edge;
     - for a function without one, the target hook that names the function's counter array.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow.h"

#include "profile.h"
#include "value-prof.h"

#include "abi/flow.h"
#include "flow-graph.h"

namespace
{

/* By DECL_UID.  */
std::map<unsigned, std::vector<unsigned char>> descriptions;

bool listening, has_listened;
void (*gcc_shrinking_pred) (edge);
const char *(*gcc_strip_name_encoding) (const char *);

/* The block of each value site that GCC will check, in the description's order.  */
std::vector<basic_block>
find_site_blocks ()
{
  std::vector<basic_block> blocks;
  if (!flag_profile_values)
    return blocks;

  histogram_values values = histogram_values ();
  FILE *dump = dump_file;
  dump_file = nullptr;
  gimple_find_values_to_profile (&values);
  dump_file = dump;

  for (cp_kind kind : CP_FLOW_SITE_KINDS)
    for (histogram_value value : values)
      if (value->type - HIST_TYPE_INTERVAL == kind - CP_INTERVAL)
        blocks.push_back (gimple_bb (value->hvalue.stmt));
  for (histogram_value value : values)
    free (value);
  values.release ();
  return blocks;
}

/* GCC lets such an edge be negative, because the call may return twice.  */
bool
leaves_through_call (edge e)
{
  return (e->flags & EDGE_FAKE) && !EDGE_INFO (e)->ignore && block_ends_with_call_p (e->src);
}

std::vector<unsigned char>
encode_current_graph ()
{
  struct block_nodes
  {
    /* A block whose own count is needed is two nodes, joined by the edge THROUGH.  */
    unsigned top, bottom, through;
    bool has_site;
  };
  std::vector<block_nodes> blocks (last_basic_block_for_fn (cfun));
  std::vector<basic_block> sites = find_site_blocks ();
  if (!sites.empty ())
    sites.insert (sites.begin (), ENTRY_BLOCK_PTR_FOR_FN (cfun));
  for (basic_block bb : sites)
    blocks[bb->index].has_site = true;

  flow_graph graph;
  basic_block bb;
  edge e;
  edge_iterator ei;
  bool has_tree = false;
  FOR_ALL_BB_FN (bb, cfun)
  {
    block_nodes &block = blocks[bb->index];
    bool ends_outside = bb->index < NUM_FIXED_BLOCKS && !block.has_site;
    FOR_EACH_EDGE (e, ei, bb->succs)
      {
        ends_outside |= leaves_through_call (e);
        has_tree |= EDGE_INFO (e)->on_tree;
      }
    block.bottom = ends_outside ? flow_graph::outside : graph.add_node ();
    block.top = bb->index < NUM_FIXED_BLOCKS ? flow_graph::outside
                : block.has_site             ? graph.add_node ()
                                             : block.bottom;
  }
  /* A thunk has an entry count and no graph.  */
  if (!has_tree)
    return {};

  FOR_ALL_BB_FN (bb, cfun)
  {
    block_nodes &block = blocks[bb->index];
    if (block.has_site)
      block.through = graph.add_edge (block.top, block.bottom, false);
    FOR_EACH_EDGE (e, ei, bb->succs)
      if (!EDGE_INFO (e)->ignore && !leaves_through_call (e))
        graph.add_edge (block.bottom, blocks[e->dest->index].top, !EDGE_INFO (e)->on_tree);
  }
  for (basic_block site : sites)
    graph.add_site (blocks[site->index].through);
  return graph.encode ();
}

void
copy_graph_once ()
{
  if (!cfun || !cfun->cfg)
    return;
  basic_block entry = ENTRY_BLOCK_PTR_FOR_FN (cfun);
  bool edges_are_marked = EDGE_COUNT (entry->succs) > 0 && EDGE_INFO (EDGE_SUCC (entry, 0));
  if (edges_are_marked && !descriptions.contains (DECL_UID (cfun->decl)))
    descriptions[DECL_UID (cfun->decl)] = encode_current_graph ();
}

void
on_shrinking_pred (edge e)
{
  if (e->flags & EDGE_FAKE)
    copy_graph_once ();
  gcc_shrinking_pred (e);
}

const char *
on_strip_name_encoding (const char *name)
{
  copy_graph_once ();
  return gcc_strip_name_encoding (name);
}

void
stop_listening (void *, void *)
{
  if (!listening || strcmp (current_pass->name, "profile") == 0)
    return;
  listening = false;
  gimple_cfg_hooks.execute_on_shrinking_pred = gcc_shrinking_pred;
  targetm.strip_name_encoding = gcc_strip_name_encoding;
}

}

void
flow_note_before_profile ()
{
  if (listening || !profile_arc_flag)
    return;
  listening = has_listened = true;
  gcc_shrinking_pred = gimple_cfg_hooks.execute_on_shrinking_pred;
  gimple_cfg_hooks.execute_on_shrinking_pred = on_shrinking_pred;
  gcc_strip_name_encoding = targetm.strip_name_encoding;
  targetm.strip_name_encoding = on_strip_name_encoding;
  register_callback ("compactprof", PLUGIN_PASS_EXECUTION, stop_listening, nullptr);
}

std::vector<unsigned char>
describe_flow (function *fn)
{
  auto found = descriptions.find (DECL_UID (fn->decl));
  if (found != descriptions.end ())
    return std::move (found->second);
  /* Without a graph, this function's counts would go unrepaired and nobody would know.  */
  if (has_listened)
    sorry_at (DECL_SOURCE_LOCATION (fn->decl),
              "compactprof did not see the flow graph of %qD; "
              "compile this file with %<-fplugin-arg-compactprof-disable%>",
              fn->decl);
  return {};
}
