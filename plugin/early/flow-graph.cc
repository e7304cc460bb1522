/* Reduce a flow graph to the edges that could go negative, and encode it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow-graph.h"

#include "abi/flow.h"
#include <bit>

namespace
{

struct bit_writer
{
  std::vector<unsigned char> bytes;
  unsigned long used = 0;

  void put_bit (bool bit)
  {
    if (used % 8 == 0)
      bytes.push_back (0);
    bytes.back () |= bit << used++ % 8;
  }

  void put_number (unsigned number)
  {
    unsigned width = std::bit_width (++number) - 1;
    for (unsigned i = 0; i <= width; i++)
      put_bit (i == width);
    for (unsigned i = 0; i < width; i++)
      put_bit (number >> i & 1);
  }
};

}

unsigned
flow_graph::add_node ()
{
  unsigned node = m_nodes.size ();
  m_nodes.push_back ({ node, side (), side () });
  return node;
}

unsigned
flow_graph::add_edge (unsigned from, unsigned to, bool measured)
{
  m_edges.push_back ({ from, to, measured, false, false, 0 });
  return m_edges.size () - 1;
}

void
flow_graph::add_site (unsigned edge)
{
  m_edges[edge].has_site = true;
  m_sites.push_back (edge);
}

unsigned
flow_graph::find (unsigned node)
{
  while (m_nodes[node].merged_into != node)
    node = m_nodes[node].merged_into = m_nodes[m_nodes[node].merged_into].merged_into;
  return node;
}

void
flow_graph::count_sides ()
{
  for (flow_node &node : m_nodes)
    node.in = node.out = side ();
  for (unsigned number = 0; number < m_edges.size (); number++)
    {
      flow_edge &edge = m_edges[number];
      edge.from = find (edge.from);
      edge.to = find (edge.to);
      if (edge.from != edge.to)
        for (side *end : { &m_nodes[edge.from].out, &m_nodes[edge.to].in })
          {
            end->count++;
            end->numbers ^= number;
          }
    }
}

/* A derived edge that is a node's only way in, or only way out, is a sum of other edges and cannot
   be negative, so its ends can become one node.  */
bool
flow_graph::try_contract (unsigned number)
{
  flow_edge &edge = m_edges[number];
  if (edge.measured || edge.contracted)
    return false;
  unsigned from = find (edge.from), to = find (edge.to);
  const flow_node &source = m_nodes[from], &target = m_nodes[to];
  if (source.out.count != 1 && target.in.count != 1)
    return false;
  if (edge.has_site)
    {
      if (source.out.count == 1 && source.in.count == 1)
        edge.twin = source.in.numbers;
      else if (target.in.count == 1 && target.out.count == 1)
        edge.twin = target.out.numbers;
      else
        return false;
      m_edges[edge.twin].has_site = true;
    }

  auto join = [number] (side a, side b)
    { return side{ a.count + b.count - 1, a.numbers ^ b.numbers ^ number }; };
  unsigned kept = from < to ? from : to;
  m_nodes[kept] = { kept, join (source.in, target.in), join (source.out, target.out) };
  m_nodes[from + to - kept].merged_into = kept;
  edge.contracted = true;
  return true;
}

void
flow_graph::reduce ()
{
  /* Each round uncovers one more level of nested loops.  Stopping early only costs bytes.  */
  const unsigned max_rounds = 8;
  bool changed = true;
  for (unsigned round = 0; changed && round < max_rounds; round++)
    {
      count_sides ();
      changed = false;
      for (unsigned number = 0; number < m_edges.size (); number++)
        changed |= try_contract (number);
    }
}

std::vector<unsigned char>
flow_graph::encode ()
{
  reduce ();

  std::vector<unsigned> position (m_edges.size ());
  unsigned kept_edges = 0;
  bool constrained = !m_sites.empty ();
  for (unsigned number = 0; number < m_edges.size (); number++)
    if (!m_edges[number].contracted)
      {
        position[number] = kept_edges++;
        constrained |= !m_edges[number].measured;
      }
  if (!constrained)
    return {};

  bit_writer out;
  out.put_number (kept_edges);
  std::vector<unsigned> name (m_nodes.size ());
  unsigned highest_name = 0;
  for (const flow_edge &edge : m_edges)
    {
      if (edge.contracted)
        continue;
      out.put_bit (edge.measured);
      unsigned from = find (edge.from), to = find (edge.to);
      for (unsigned node : { from, to })
        /* A loop balances at any node, and the outside has the shortest name.  */
        if (node == outside || from == to)
          out.put_number (CP_FLOW_OUTSIDE);
        else if (name[node])
          out.put_number (CP_FLOW_OLD_NODE + highest_name - name[node]);
        else
          {
            name[node] = ++highest_name;
            out.put_number (CP_FLOW_NEW_NODE);
          }
    }

  unsigned previous = 0;
  for (unsigned number : m_sites)
    {
      while (m_edges[number].contracted)
        number = m_edges[number].twin;
      unsigned next = position[number];
      out.put_number (next >= previous ? 2 * (next - previous) : 2 * (previous - next) - 1);
      previous = next;
    }
  return out.bytes;
}
