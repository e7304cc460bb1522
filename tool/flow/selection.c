/* Most edges have no counter, so clearing counters would give contradictory counts.  Instead the
   flow is solved, and cycles through unselected edges are taken out of it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "selection.h"
#include "flow-notes.h"

constexpr uint32_t NO_EDGE = UINT32_MAX;

struct node
{
  uint32_t first_edge, arrived_by;
  size_t reached_in; /* The last search that came here.  */
};

struct canceller
{
  struct flow_edge *edges;
  flow_count *spare; /* How much of each edge's count may go.  */
  struct node *nodes;
  uint32_t *next_edge, *queue;
  size_t search;
};

/* Find the shortest way from START to GOAL over edges with something to spare.  */
static bool
find_path (struct canceller *c, uint32_t start, uint32_t goal)
{
  size_t taken = 0, queued = 0;
  c->nodes[start].reached_in = ++c->search;
  c->queue[queued++] = start;
  while (taken < queued && c->nodes[goal].reached_in != c->search)
    for (uint32_t edge = c->nodes[c->queue[taken++]].first_edge; edge != NO_EDGE;
         edge = c->next_edge[edge])
      {
        struct node *next = &c->nodes[c->edges[edge].to];
        if (c->spare[edge] <= 0 || next->reached_in == c->search)
          continue;
        next->reached_in = c->search;
        next->arrived_by = edge;
        c->queue[queued++] = c->edges[edge].to;
      }
  return c->nodes[goal].reached_in == c->search;
}

static void
cancel_cycles_through (struct canceller *c, uint32_t edge)
{
  uint32_t start = c->edges[edge].to;
  while (c->spare[edge] > 0 && find_path (c, start, c->edges[edge].from))
    {
      c->nodes[start].arrived_by = edge;
      flow_count amount = c->spare[edge];
      uint32_t step = edge;
      while ((step = c->nodes[c->edges[step].from].arrived_by) != edge)
        amount = MIN (amount, c->spare[step]);
      do
        c->spare[step] -= amount, c->edges[step].count -= amount;
      while ((step = c->nodes[c->edges[step].from].arrived_by) != edge);
    }
}

/* Selected edges keep their counts, or if they MAY_SHRINK, at least 1.  */
static void
cancel_unselected (struct flow_graph *graph, const bool *selected, bool may_shrink)
{
  g_autofree flow_count *spare = g_new (flow_count, graph->edge_count);
  g_autofree struct node *nodes = g_new (struct node, graph->node_count);
  g_autofree uint32_t *next_edge = g_new (uint32_t, graph->edge_count);
  g_autofree uint32_t *queue = g_new (uint32_t, graph->node_count);
  struct canceller canceller = { graph->edges, spare, nodes, next_edge, queue, 0 };
  for (uint32_t i = 0; i < graph->node_count; i++)
    nodes[i] = (struct node){ .first_edge = NO_EDGE };
  for (uint32_t i = 0; i < graph->edge_count; i++)
    {
      const struct flow_edge *edge = &graph->edges[i];
      spare[i] = !selected[i] ? edge->count : may_shrink ? edge->count - 1 : 0;
      if (spare[i] <= 0)
        continue;
      next_edge[i] = nodes[edge->from].first_edge;
      nodes[edge->from].first_edge = i;
    }
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (!selected[i])
      cancel_cycles_through (&canceller, i);
}

/* Return how many edges were selected, or -1 if GRAPH does not fit the counters.  */
static ssize_t
select_edges (struct flow_graph *graph, struct cp_vector *arcs, const struct cp_vector *other,
              size_t arc_count, bool in_both)
{
  g_autofree bool *selected = g_new (bool, graph->edge_count);
  if (!flow_graph_solve (graph, other, arc_count))
    return -1;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    selected[i] = (graph->edges[i].count > 0) == in_both;
  flow_graph_solve (graph, arcs, arc_count);
  ssize_t count = 0;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    count += selected[i] &= graph->edges[i].count > 0;

  if (count > 0)
    cancel_unselected (graph, selected, in_both);
  for (uint32_t i = 0, counter = 0; i < graph->edge_count && counter < arcs->length; i++)
    if (graph->edges[i].measured)
      arcs->values[counter++] = graph->edges[i].count;
  return count;
}

/* Counters that are not INDEPENDENT have to stay as they are.  */
static size_t
select_counters (struct cp_vector *arcs, const struct cp_vector *other, bool in_both,
                 bool independent)
{
  size_t count = 0;
  for (size_t i = 0; i < arcs->length; i++)
    count += arcs->values[i] > 0 && (cp_vector_value (other, i) > 0) == in_both;
  for (size_t i = 0; independent && count > 0 && i < arcs->length; i++)
    if ((cp_vector_value (other, i) > 0) != in_both)
      arcs->values[i] = 0;
  return count;
}

static size_t
select_bits (struct cp_vector *bits, const struct cp_vector *other, bool in_both)
{
  size_t count = 0;
  for (size_t i = 0; bits && i < bits->length; i++)
    {
      bits->values[i] &= in_both ? cp_vector_value (other, i) : ~cp_vector_value (other, i);
      count += __builtin_popcountll (bits->values[i]);
    }
  return count;
}

/* Threads that were still running would otherwise make edges look taken.  */
static struct cp_function *
repaired_copy (struct cp_counts *counts, const struct cp_function *function,
               const struct cp_function_shape *shape)
{
  struct cp_function *copy = cp_pool_allocate (counts->pool, sizeof *copy);
  if (function)
    {
      cp_counts_merge_function (counts, copy, function, 1);
      flow_repair (counts, copy, shape);
    }
  return copy;
}

size_t
select_coverage (struct cp_counts *counts, struct cp_function *function,
                 const struct cp_function *other, const struct cp_function_shape *shape,
                 bool has_flow, const struct notes *notes, bool in_both)
{
  flow_repair (counts, function, shape);
  other = repaired_copy (counts, other, shape);
  struct cp_vector *arcs = cp_function_vector (function, CP_ARCS);
  const struct cp_vector *other_arcs = cp_function_vector (other, CP_ARCS);
  ssize_t count = 0;
  if (arcs)
    {
      struct flow_graph graph = { 0 };
      bool known = shape->flow.size ? flow_graph_decode (&graph, shape)
                                    : notes && flow_graph_from_notes (&graph, notes, shape);
      if (!known
          || (count = select_edges (&graph, arcs, other_arcs, shape->lengths[CP_ARCS], in_both))
                 < 0)
        count = select_counters (arcs, other_arcs, in_both, has_flow && shape->flow.size == 0);
      flow_graph_free (&graph);
      /* Two runs that part at once still share the entry, which may have no edge of its own.  */
      if (count == 0 && in_both)
        count = function_arc_total (function) > 0 && function_arc_total (other) > 0;
      if (count == 0)
        memset (arcs->values, 0, arcs->length * sizeof *arcs->values);
    }
  count += select_bits (cp_function_vector (function, CP_CONDITIONS),
                        cp_function_vector (other, CP_CONDITIONS), in_both);
  count += select_bits (cp_function_vector (function, CP_PATHS),
                        cp_function_vector (other, CP_PATHS), in_both);
  if (count == 0)
    function->vectors = NULL;
  else
    flow_repair (counts, function, shape); /* Value sites follow their blocks.  */
  return count;
}
