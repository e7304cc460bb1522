/* Make a graph's nodes balance at the least cost, by moving each surplus along the cheapest path to
   a node in deficit.  Costs are convex, so the result is optimal.  Node potentials keep them from
   being negative, which lets each search stop at the nearest deficit.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow-balance.h"

#include <glib.h>

/* The cost of changing a count by one.  */
enum
{
  COST_DERIVED = 1,
  COST_MEASURED = 1 << 10,
  /* Claims that code ran which seemed not to have.  */
  COST_WAKING = 4 * COST_MEASURED
};

/* Paid only where there is no other way: in code that runs into an endless loop.  */
constexpr int64_t COST_LAST_RESORT = (int64_t)1 << 32;
constexpr int64_t COST_LOSING_COUNTER = COST_LAST_RESORT << 6;
constexpr flow_count UNLIMITED = (flow_count)1 << 120;

/* A move is twice an edge's number, plus one to lower its count rather than raise it.  */
constexpr uint32_t NO_MOVE = UINT32_MAX;

struct node
{
  flow_count surplus, potential, distance;
  uint32_t first_move, arrived_by;
  uint64_t reached_in; /* The last search that gave it a distance.  */
};

struct candidate
{
  flow_count distance;
  uint32_t node;
};

struct balancer
{
  struct flow_edge *edges;
  enum flow_goal goal;
  flow_count *initial;
  struct node *nodes;
  uint32_t *next_move;
  uint64_t search;
  struct candidate *heap;
  size_t heap_size;
  uint32_t *settled;
};

static void
heap_push (struct balancer *b, struct candidate added)
{
  size_t hole = b->heap_size++;
  for (; hole > 0 && b->heap[(hole - 1) / 2].distance > added.distance; hole = (hole - 1) / 2)
    b->heap[hole] = b->heap[(hole - 1) / 2];
  b->heap[hole] = added;
}

static struct candidate
heap_pop (struct balancer *b)
{
  struct candidate nearest = b->heap[0], last = b->heap[--b->heap_size];
  size_t hole = 0;
  for (size_t child = 1; child < b->heap_size; hole = child, child = 2 * child + 1)
    {
      child += child + 1 < b->heap_size && b->heap[child + 1].distance < b->heap[child].distance;
      if (b->heap[child].distance >= last.distance)
        break;
      b->heap[hole] = b->heap[child];
    }
  b->heap[hole] = last;
  return nearest;
}

static uint32_t
move_source (const struct balancer *b, uint32_t move)
{
  return move % 2 ? b->edges[move / 2].to : b->edges[move / 2].from;
}

/* What MOVE costs per unit, and in *ROOM how many units go at that price.  */
static int64_t
move_cost (const struct balancer *b, uint32_t move, flow_count *room)
{
  const struct flow_edge *edge = &b->edges[move / 2];
  flow_count count = edge->count, initial = b->initial[move / 2];
  bool exact_zeros = b->goal == FLOW_KEEP_EDGES;
  int64_t unit = edge->measured || exact_zeros ? COST_MEASURED : COST_DERIVED;
  int64_t above = initial > 0 ? unit : exact_zeros ? COST_LAST_RESORT : COST_WAKING;
  int64_t last = edge->measured ? COST_LOSING_COUNTER : COST_LAST_RESORT;

  if (move % 2 == 0)
    {
      *room = count >= initial ? UNLIMITED : count == 0 ? 1 : initial - count;
      return count >= initial ? above : count == 0 ? -last : -unit;
    }
  *room = count > initial ? count - initial : count > 1 ? count - 1 : count;
  return count > initial ? -above : count > 1 ? unit : last;
}

static void
reach (struct balancer *b, uint32_t number, flow_count distance, uint32_t move)
{
  struct node *node = &b->nodes[number];
  if (node->reached_in == b->search && node->distance <= distance)
    return;
  node->reached_in = b->search;
  node->distance = distance;
  node->arrived_by = move;
  heap_push (b, (struct candidate){ distance, number });
}

/* There always is one, since all counts can go to zero.  */
static uint32_t
nearest_deficit (struct balancer *b, uint32_t start)
{
  size_t settled = 0;
  b->search++;
  b->heap_size = 0;
  reach (b, start, 0, NO_MOVE);
  for (;;)
    {
      g_assert (b->heap_size > 0);
      struct candidate nearest = heap_pop (b);
      const struct node *node = &b->nodes[nearest.node];
      if (nearest.distance > node->distance)
        continue;
      if (node->surplus < 0)
        {
          while (settled-- > 0)
            {
              struct node *passed = &b->nodes[b->settled[settled]];
              passed->potential += passed->distance - nearest.distance;
            }
          return nearest.node;
        }

      b->settled[settled++] = nearest.node;
      for (uint32_t move = node->first_move; move != NO_MOVE; move = b->next_move[move])
        {
          flow_count room;
          flow_count cost = move_cost (b, move, &room);
          uint32_t target = move_source (b, move ^ 1);
          if (room > 0)
            reach (b, target, node->distance + cost + node->potential - b->nodes[target].potential,
                   move);
        }
    }
}

static void
move_surplus (struct balancer *b, uint32_t start, uint32_t end)
{
  flow_count amount = MIN (b->nodes[start].surplus, -b->nodes[end].surplus), room;
  for (uint32_t node = end; node != start; node = move_source (b, b->nodes[node].arrived_by))
    {
      move_cost (b, b->nodes[node].arrived_by, &room);
      amount = MIN (amount, room);
    }
  for (uint32_t node = end; node != start; node = move_source (b, b->nodes[node].arrived_by))
    {
      uint32_t move = b->nodes[node].arrived_by;
      b->edges[move / 2].count += move % 2 ? -amount : amount;
    }
  b->nodes[start].surplus -= amount;
  b->nodes[end].surplus += amount;
}

void
flow_graph_balance (struct flow_graph *graph, enum flow_goal goal)
{
  size_t moves = 2 * (size_t)graph->edge_count;
  g_autofree flow_count *initial = g_new (flow_count, graph->edge_count);
  g_autofree struct node *nodes = g_new0 (struct node, graph->node_count);
  g_autofree uint32_t *next_move = g_new (uint32_t, moves);
  g_autofree struct candidate *heap = g_new (struct candidate, moves + 1);
  g_autofree uint32_t *settled = g_new (uint32_t, graph->node_count);
  struct balancer b = { graph->edges, goal, initial, nodes, next_move, 0, heap, 0, settled };

  for (uint32_t node = 0; node < graph->node_count; node++)
    nodes[node].first_move = NO_MOVE;
  for (uint32_t move = 0; move < moves; move++)
    {
      const struct flow_edge *edge = &graph->edges[move / 2];
      struct node *source = &nodes[move_source (&b, move)];
      initial[move / 2] = edge->count;
      if (edge->from == edge->to)
        continue;
      source->surplus += move % 2 ? edge->count : -edge->count;
      next_move[move] = source->first_move;
      source->first_move = move;
    }

  /* The outside has the most edges, so it goes last, when few searches remain.  */
  for (uint32_t node = graph->node_count; node-- > 0;)
    while (nodes[node].surplus > 0)
      move_surplus (&b, node, nearest_deficit (&b, node));
}
