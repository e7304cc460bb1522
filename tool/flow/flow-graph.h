/* A function's flow graph with its counts (see runtime/abi/flow.h).
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FLOW_GRAPH_H
#define TOOL_FLOW_GRAPH_H

#include "flow.h"

constexpr int FLOW_OUTSIDE = 0;

/* Wide enough for any sum of counters.  */
typedef __int128 flow_count;

struct flow_edge
{
  flow_count count;
  uint32_t from, to;
  bool measured;
  /* Only in a graph from a .gcno file.  */
  bool fake, is_block;
};

struct flow_graph
{
  struct flow_edge *edges;
  uint32_t node_count, edge_count;
  /* Null, or the entry count's edge and then each value site's.  */
  uint32_t *site_edges;
};

/* How many counters one site of KIND has; 1 for a CP_TOP kind.  */
static inline unsigned
flow_site_width (unsigned kind)
{
  return cp_elements_per_site (kind);
}

/* Fills a zeroed graph, which needs freeing whether or not the result is true.  */
bool flow_graph_decode (struct flow_graph *, const struct cp_function_shape *);
void flow_graph_free (struct flow_graph *);

/* Gives every edge its count, which may be negative.  False if the measured edges do not number
   ARC_COUNT or do not determine the others.  */
bool flow_graph_solve (struct flow_graph *, const struct cp_vector *arcs, size_t arc_count);

#endif
