/* Flow graphs from a .gcno file.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow-notes.h"

/* A block is an edge from its top node to its bottom node, so that it has a count.  */
static uint32_t
top_node (uint32_t block)
{
  return block <= EXIT_BLOCK ? FLOW_OUTSIDE : 2 * (block - EXIT_BLOCK) - 1;
}

static uint32_t
bottom_node (uint32_t block)
{
  return block <= EXIT_BLOCK ? FLOW_OUTSIDE : top_node (block) + 1;
}

bool
flow_graph_from_notes (struct flow_graph *graph, const struct notes *notes,
                       const struct cp_function_shape *shape)
{
  const struct notes_function *function = notes_find (notes, shape->ident);
  if (!notes_function_fits (function, shape) || function->block_count > CP_UNIT_COUNTERS_MAX)
    return false;
  graph->node_count = bottom_node (function->block_count - 1) + 1;
  graph->edges = g_new (struct flow_edge, (size_t)function->block_count + function->arc_count);
  for (uint32_t i = function->first_arc; i < function->first_arc + function->arc_count; i++)
    {
      const struct notes_arc *arc = &notes->arcs[i];
      uint32_t from = arc->from - function->first_block, to = arc->to - function->first_block;
      if (from > EXIT_BLOCK && i == notes->blocks[arc->from].first_arc)
        graph->edges[graph->edge_count++] = (struct flow_edge){ .from = top_node (from),
                                                                .to = bottom_node (from),
                                                                .is_block = true };
      graph->edges[graph->edge_count++]
          = (struct flow_edge){ .from = bottom_node (from),
                                .to = top_node (to),
                                .measured = !(arc->flags & ARC_DERIVED),
                                .fake = arc->flags & ARC_FAKE && from != ENTRY_BLOCK };
    }
  return true;
}
