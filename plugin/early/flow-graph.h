/* A flow graph as it is built, reduced and encoded (see runtime/abi/flow.h).
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef CP_PLUGIN_FLOW_GRAPH_H
#define CP_PLUGIN_FLOW_GRAPH_H

#include <vector>

class flow_graph
{
public:
  static const unsigned outside = 0;

  unsigned add_node ();
  /* Measured edges must come in counter order.  Returns the edge's number.  */
  unsigned add_edge (unsigned from, unsigned to, bool measured);
  /* Name EDGE next in the list that ends the description.  */
  void add_site (unsigned edge);
  std::vector<unsigned char> encode ();

private:
  struct flow_edge
  {
    unsigned from, to;
    bool measured, has_site, contracted;
    /* For a contracted edge with a site, another that always has the same count.  */
    unsigned twin;
  };

  /* The edges on one side of a node.  Where there is one, NUMBERS is its number.  */
  struct side
  {
    unsigned count, numbers;
  };

  struct flow_node
  {
    unsigned merged_into;
    side in, out;
  };

  unsigned find (unsigned node);
  void count_sides ();
  bool try_contract (unsigned number);
  void reduce ();

  std::vector<flow_node> m_nodes = { flow_node () };
  std::vector<flow_edge> m_edges;
  std::vector<unsigned> m_sites;
};

#endif
