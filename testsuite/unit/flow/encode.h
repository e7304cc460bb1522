/* The plugin's encoder, for tests in C.  */
#ifndef TEST_ENCODE_H
#define TEST_ENCODE_H

#include <stdbool.h>
#include <stddef.h>

enum
{
  MAX_NODES = 40,
  MAX_EDGES = 4 * MAX_NODES,
  MAX_FLOW_BYTES = 8 * MAX_EDGES
};

/* Node 0 is the outside, and edge 0 the entry.  */
struct graph
{
  unsigned node_count, edge_count;
  struct
  {
    unsigned from, to;
    bool measured;
  } edges[MAX_EDGES];
  /* If set, SITE_EDGE has an interval, a pow2 and a top-value site.  */
  bool has_sites;
  unsigned site_edge;
};

#ifdef __cplusplus
extern "C"
#endif
    size_t encode_graph (const struct graph *, unsigned char bytes[MAX_FLOW_BYTES]);

#endif
