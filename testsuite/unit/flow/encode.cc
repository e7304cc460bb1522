#include "encode.h"

#include <algorithm>

#include "../../../plugin/early/flow-graph.h"

size_t
encode_graph (const graph *g, unsigned char bytes[MAX_FLOW_BYTES])
{
  flow_graph flow;
  for (unsigned node = 1; node < g->node_count; node++)
    flow.add_node ();
  for (unsigned i = 0; i < g->edge_count; i++)
    flow.add_edge (g->edges[i].from, g->edges[i].to, g->edges[i].measured);
  if (g->has_sites)
    for (unsigned edge : { 0u, g->site_edge, g->site_edge, g->site_edge })
      flow.add_site (edge);
  std::vector<unsigned char> encoded = flow.encode ();
  return std::copy (encoded.begin (), encoded.end (), bytes) - bytes;
}
