/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "block-counts.h"
#include "flow/flow-graph.h"

struct block_counts
block_counts_new (const struct notes *notes)
{
  return (struct block_counts){ notes, g_new0 (int64_t, notes->block_count),
                                g_new0 (int64_t, notes->arc_count) };
}

void
block_counts_clear (struct block_counts *counts)
{
  g_free (counts->blocks);
  g_free (counts->arcs);
}

/* As much returns from a function as enters it, so its entry and exit are one node.  */
static uint32_t
node_of (const struct notes_function *function, uint32_t block)
{
  return block - function->first_block == EXIT_BLOCK ? ENTRY_BLOCK : block - function->first_block;
}

static int64_t
narrow (flow_count count)
{
  return CLAMP (count, -INT64_MAX, INT64_MAX);
}

void
block_counts_solve (struct block_counts *counts, const struct notes_function *function,
                    const struct cp_vector *counters)
{
  const struct notes_arc *arcs = counts->notes->arcs + function->first_arc;
  g_autofree struct flow_edge *edges = g_new (struct flow_edge, function->arc_count);
  for (uint32_t i = 0; i < function->arc_count; i++)
    edges[i] = (struct flow_edge){ .from = node_of (function, arcs[i].from),
                                   .to = node_of (function, arcs[i].to),
                                   .measured = !(arcs[i].flags & ARC_DERIVED) };
  struct flow_graph graph
      = { .edges = edges, .node_count = function->block_count, .edge_count = function->arc_count };
  flow_graph_solve (&graph, counters, function->counter_count);

  memset (counts->blocks + function->first_block, 0, function->block_count * sizeof (int64_t));
  for (uint32_t i = 0; i < function->arc_count; i++)
    {
      counts->arcs[function->first_arc + i] = narrow (edges[i].count);
      counts->blocks[arcs[i].from] = narrow (counts->blocks[arcs[i].from] + edges[i].count);
    }
}
