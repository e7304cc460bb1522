/* Most edges have no counter, so clearing counters would give contradictory counts.  Instead the
   flow is solved, and cycles of unselected edges are taken out of it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "selection.h"
#include "flow-graph.h"

#define NO_EDGE UINT32_MAX

struct node
{
  uint32_t next_edge; /* The first that may still lie on a cycle.  */
  uint32_t depth;     /* 1 + its position on the path, or 0.  */
};

/* Take out the cycle that is PATH from FROM on.  Return the length up to the first emptied edge. */
static uint32_t
cancel_cycle (struct flow_graph *graph, struct node *nodes, const uint32_t *path, uint32_t from,
              uint32_t length)
{
  uint32_t emptied = from;
  for (uint32_t i = from; i < length; i++)
    if (graph->edges[path[i]].count < graph->edges[path[emptied]].count)
      emptied = i;
  flow_count amount = graph->edges[path[emptied]].count;
  for (uint32_t i = from; i < length; i++)
    {
      graph->edges[path[i]].count -= amount;
      if (i > emptied)
        nodes[graph->edges[path[i]].from].depth = 0;
    }
  return emptied;
}

static void
cancel_unselected (struct flow_graph *graph, const bool *selected)
{
  g_autofree struct node *nodes = g_new (struct node, graph->node_count);
  g_autofree uint32_t *following = g_new (uint32_t, graph->edge_count),
                      *path = g_new (uint32_t, graph->node_count);
  for (uint32_t i = 0; i < graph->node_count; i++)
    nodes[i] = (struct node){ NO_EDGE, 0 };
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (!selected[i])
      {
        following[i] = nodes[graph->edges[i].from].next_edge;
        nodes[graph->edges[i].from].next_edge = i;
      }

  for (uint32_t start = 0; start < graph->node_count; start++)
    for (uint32_t length = 0;;)
      {
        struct node *node = &nodes[length ? graph->edges[path[length - 1]].to : start];
        node->depth = length + 1;
        if (node->next_edge == NO_EDGE)
          {
            node->depth = 0;
            if (length-- == 0)
              break;
            continue;
          }
        const struct flow_edge *edge = &graph->edges[node->next_edge];
        if (edge->count <= 0 || nodes[edge->to].next_edge == NO_EDGE)
          {
            node->next_edge = following[node->next_edge];
            continue;
          }
        path[length++] = node->next_edge;
        if (nodes[edge->to].depth)
          length = cancel_cycle (graph, nodes, path, nodes[edge->to].depth - 1, length);
      }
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

  cancel_unselected (graph, selected);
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
    if ((cp_vector_value (other, i) > 0) == in_both)
      count += arcs->values[i] > 0;
    else if (independent)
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
                 bool has_flow, const struct flow_notes *notes, bool in_both)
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
