/* Decode a flow description, and derive its counts.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow-graph.h"

#include <glib.h>

#include "abi/flow.h"

struct bit_reader
{
  struct cp_bytes bytes;
  size_t position;
  bool failed;
};

static bool
read_bit (struct bit_reader *in)
{
  if (in->position / 8 >= in->bytes.size)
    return in->failed = true;
  size_t position = in->position++;
  return in->bytes.data[position / 8] >> position % 8 & 1;
}

static uint32_t
read_number (struct bit_reader *in)
{
  unsigned width = 0;
  while (!read_bit (in))
    if (++width == 31)
      return in->failed = true;
  uint32_t number = 1u << width;
  for (unsigned i = 0; i < width; i++)
    number |= (uint32_t)read_bit (in) << i;
  return number - 1;
}

static uint32_t
read_node (struct bit_reader *in, struct flow_graph *graph)
{
  uint32_t code = read_number (in), highest = graph->node_count - 1;
  if (code == CP_FLOW_OUTSIDE)
    return FLOW_OUTSIDE;
  if (code == CP_FLOW_NEW_NODE)
    return graph->node_count++;
  if (code - CP_FLOW_OLD_NODE < highest)
    return highest - (code - CP_FLOW_OLD_NODE);
  in->failed = true;
  return FLOW_OUTSIDE;
}

static bool
read_sites (struct bit_reader *in, struct flow_graph *graph, const struct cp_function_shape *shape)
{
  static const enum cp_kind kinds[] = CP_FLOW_SITE_KINDS;
  size_t sites = 0;
  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    sites += shape->lengths[kinds[i]] / flow_site_width (kinds[i]);
  if (sites == 0)
    return true;
  if (sites > in->bytes.size * 8)
    return false;

  graph->site_edges = g_new (uint32_t, sites + 1);
  uint32_t edge = 0;
  for (size_t i = 0; i <= sites; i++)
    {
      uint32_t code = read_number (in);
      edge += code % 2 ? -(code / 2 + 1) : code / 2;
      if (edge >= graph->edge_count)
        return false;
      graph->site_edges[i] = edge;
    }
  return true;
}

bool
flow_graph_decode (struct flow_graph *graph, const struct cp_function_shape *shape)
{
  struct bit_reader in = { .bytes = shape->flow };
  const size_t shortest_edge = 3;
  uint32_t edge_count = read_number (&in);
  if (edge_count > in.bytes.size * 8 / shortest_edge)
    return false;

  graph->node_count = 1;
  graph->edge_count = edge_count;
  graph->edges = g_new0 (struct flow_edge, edge_count);
  for (struct flow_edge *edge = graph->edges; edge_count--; edge++)
    {
      edge->measured = read_bit (&in);
      edge->from = read_node (&in, graph);
      edge->to = read_node (&in, graph);
    }
  return read_sites (&in, graph, shape) && !in.failed && (in.position + 7) / 8 == in.bytes.size;
}

void
flow_graph_free (struct flow_graph *graph)
{
  g_free (graph->edges);
  g_free (graph->site_edges);
}

struct unsolved_node
{
  flow_count surplus;
  /* Its edges of unknown count.  Where there is one, NUMBERS is its number.  */
  uint32_t unknown, numbers;
};

bool
flow_graph_solve (struct flow_graph *graph, const struct cp_vector *arcs, size_t arc_count)
{
  g_autofree struct unsolved_node *nodes = g_new0 (struct unsolved_node, graph->node_count);
  size_t measured = 0;
  for (uint32_t number = 0; number < graph->edge_count; number++)
    {
      struct flow_edge *edge = &graph->edges[number];
      struct unsolved_node *from = &nodes[edge->from], *to = &nodes[edge->to];
      if (edge->measured)
        {
          edge->count = MIN (cp_vector_value (arcs, measured), CP_COUNT_MAX);
          measured++;
          from->surplus -= edge->count;
          to->surplus += edge->count;
        }
      else
        {
          from->unknown++, from->numbers ^= number;
          to->unknown++, to->numbers ^= number;
        }
    }

  /* Peel the forest from its leaves.  */
  for (uint32_t first = 0; first < graph->node_count; first++)
    for (uint32_t leaf = first; nodes[leaf].unknown == 1;)
      {
        struct unsolved_node solved = nodes[leaf];
        struct flow_edge *edge = &graph->edges[solved.numbers];
        edge->count = edge->from == leaf ? solved.surplus : -solved.surplus;
        nodes[leaf] = (struct unsolved_node){ 0 };
        leaf ^= edge->from ^ edge->to;
        nodes[leaf].surplus += solved.surplus;
        nodes[leaf].unknown--;
        nodes[leaf].numbers ^= solved.numbers;
      }

  for (uint32_t node = 0; node < graph->node_count; node++)
    if (nodes[node].unknown || nodes[node].surplus)
      return false;
  return measured == arc_count;
}
