/* Repair and scaling on random graphs, which go through the plugin's reduction and encoding and are
   judged, unreduced, by a solver of the test's own.  Usage: properties [ROUNDS [SEED]]  */
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "../../../tool/flow/flow.h"
#include "encode.h"

#define EXPECT(condition)                                                                          \
  do                                                                                               \
    if (!(condition))                                                                              \
      {                                                                                            \
        printf ("line %d: %s\n", __LINE__, #condition);                                            \
        return false;                                                                              \
      }                                                                                            \
  while (0)

typedef __int128 count;

struct trial
{
  GRand *random;
  struct graph graph;
  unsigned char flow[MAX_FLOW_BYTES];
  struct cp_function_shape shape;
  struct cp_counts counts;
  struct cp_function *function;
  uint64_t *arcs;
};

static unsigned
below (struct trial *t, unsigned limit)
{
  return g_rand_int_range (t->random, 0, limit);
}

static void
add_edge (struct graph *g, unsigned from, unsigned to)
{
  g->edges[g->edge_count].from = from;
  g->edges[g->edge_count++].to = to;
}

static void
choose_spanning_tree (struct trial *t)
{
  struct graph *g = &t->graph;
  unsigned group[MAX_NODES];
  for (unsigned node = 0; node < g->node_count; node++)
    group[node] = node;
  for (unsigned i = 0; i < g->edge_count; i++)
    g->edges[i].measured = true;
  t->shape.lengths[CP_ARCS] = g->edge_count - (g->node_count - 1);
  for (unsigned groups = g->node_count; groups > 1;)
    {
      unsigned i = below (t, g->edge_count);
      unsigned kept = group[g->edges[i].from], merged = group[g->edges[i].to];
      if (kept == merged)
        continue;
      g->edges[i].measured = false;
      groups--;
      for (unsigned node = 0; node < g->node_count; node++)
        group[node] = group[node] == merged ? kept : group[node];
    }
}

/* Unless ENDLESS, there is a way from each node to every other.  */
static void
make_function (struct trial *t, unsigned max_nodes, bool endless)
{
  struct graph *g = &t->graph;
  g->node_count = 2 + below (t, max_nodes - 1);
  for (unsigned node = 0; node < g->node_count; node++)
    add_edge (g, node, node + 1 < g->node_count ? node + 1 : endless ? node : 0);
  for (unsigned extra = below (t, 2 * g->node_count); extra > 0; extra--)
    add_edge (g, below (t, g->node_count - endless), below (t, 4) ? below (t, g->node_count) : 0);
  choose_spanning_tree (t);

  g->has_sites = below (t, 2);
  g->site_edge = below (t, g->edge_count);
  t->shape.lengths[CP_INTERVAL] = 4 * g->has_sites;
  t->shape.lengths[CP_POW2] = 2 * g->has_sites;
  t->shape.lengths[CP_TOP_VALUE] = g->has_sites;
  t->shape.flow = (struct cp_bytes){ t->flow, encode_graph (g, t->flow) };
  t->function = cp_counts_function (&t->counts, 1, 0);
  t->arcs = cp_counts_vector (&t->counts, t->function, CP_ARCS, t->shape.lengths[CP_ARCS]);
}

static void
count_edge (struct trial *t, unsigned edge, uint64_t times)
{
  unsigned counter = 0;
  for (unsigned i = 0; i < edge; i++)
    counter += t->graph.edges[i].measured;
  if (t->graph.edges[edge].measured)
    t->arcs[counter] += times;
  if (!t->graph.has_sites || edge != t->graph.site_edge)
    return;
  cp_counts_vector (&t->counts, t->function, CP_INTERVAL, 4)[below (t, 4)] += times;
  cp_counts_vector (&t->counts, t->function, CP_POW2, 2)[below (t, 2)] += times;
  cp_counts_add_top (&t->counts, t->function, CP_TOP_VALUE, 0, below (t, 5), times);
  cp_counts_add_total (&t->counts, t->function, CP_TOP_VALUE, 0, times, false);
}

/* TIMES threads take one random path from EDGE on, to the outside or for STEPS edges.  */
static void
walk (struct trial *t, unsigned edge, uint64_t times, unsigned steps)
{
  const struct graph *g = &t->graph;
  while (steps-- > 0)
    {
      count_edge (t, edge, times);
      unsigned node = g->edges[edge].to;
      if (node == 0)
        return;
      /* Edge N leads on from node N.  */
      for (edge = below (t, 2) ? node : 0; g->edges[edge].from != node;)
        edge = below (t, g->edge_count);
    }
}

static void
run_to_the_end (struct trial *t)
{
  for (unsigned paths = 1 + below (t, 5); paths > 0; paths--)
    walk (t, 0, 1 + below (t, 1u << below (t, 20)), UINT_MAX);
}

/* Threads that were cut off by a kill, a reset or both.  */
static void
run_in_part (struct trial *t)
{
  for (unsigned threads = 1 + below (t, 4); threads > 0; threads--)
    walk (t, below (t, 2) * below (t, t->graph.edge_count), 1, below (t, 12));
}

/* Whether no edge is negative.  */
static bool
solve (const struct graph *g, const uint64_t *arcs, count edges[MAX_EDGES])
{
  bool known[MAX_EDGES], valid = true;
  for (unsigned i = 0; i < g->edge_count; i++)
    edges[i] = (known[i] = g->edges[i].measured) ? *arcs++ : 0;
  for (unsigned left = g->node_count - 1, node = 0; left > 0; node = (node + 1) % g->node_count)
    {
      unsigned unknown = 0, last = 0;
      count surplus = 0;
      for (unsigned i = 0; i < g->edge_count; i++)
        {
          int sign = (g->edges[i].to == node) - (g->edges[i].from == node);
          surplus += sign * edges[i];
          if (sign && !known[i])
            unknown++, last = i;
        }
      if (unknown != 1)
        continue;
      edges[last] = g->edges[last].from == node ? surplus : -surplus;
      valid &= edges[last] >= 0;
      known[last] = true;
      left--;
    }
  return valid;
}

static count
counter_sum (const struct trial *t, unsigned kind)
{
  count sum = 0;
  for (unsigned i = 0; i < t->shape.lengths[kind]; i++)
    sum += cp_vector_value (cp_function_vector (t->function, kind), i);
  return sum;
}

/* What -fprofile-use demands.  Leaves the edges' counts in EDGES.  */
static bool
accepted (const struct trial *t, count edges[MAX_EDGES])
{
  EXPECT (solve (&t->graph, t->arcs, edges));
  if (!t->graph.has_sites)
    return true;
  count block = edges[0] > 0 ? edges[t->graph.site_edge] : 0, listed = 0;
  EXPECT (counter_sum (t, CP_INTERVAL) == block && counter_sum (t, CP_POW2) == block);
  const struct cp_top *top = cp_vector_site (cp_function_vector (t->function, CP_TOP_VALUE), 0);
  for (unsigned i = 0; top && i < top->length; i++)
    listed += top->pairs[i].count;
  EXPECT (listed == 0 || (listed == block && top->total == block));
  return true;
}

static enum flow_result
repair (struct trial *t)
{
  return flow_repair (&t->counts, t->function, &t->shape);
}

static bool
whole_runs_are_untouched (struct trial *t)
{
  count before[MAX_EDGES], after[MAX_EDGES];
  make_function (t, MAX_NODES, false);
  run_to_the_end (t);
  EXPECT (accepted (t, before));
  EXPECT (repair (t) == FLOW_CONSISTENT);
  EXPECT (accepted (t, after));
  EXPECT (memcmp (before, after, t->graph.edge_count * sizeof (count)) == 0);
  return true;
}

static bool
cut_runs_are_repaired (struct trial *t)
{
  count before[MAX_EDGES], after[MAX_EDGES];
  make_function (t, MAX_NODES, false);
  if (below (t, 3))
    run_to_the_end (t);
  run_in_part (t);
  bool was_valid = solve (&t->graph, t->arcs, before);
  enum flow_result result = repair (t);
  EXPECT (result == FLOW_ADJUSTED || (was_valid && result == FLOW_CONSISTENT));
  EXPECT (accepted (t, after));
  for (unsigned i = 0; i < t->graph.edge_count; i++)
    EXPECT (!t->graph.edges[i].measured || before[i] == 0 || after[i] > 0);
  EXPECT (repair (t) == FLOW_CONSISTENT);
  return true;
}

static bool
any_counts_are_repaired (struct trial *t)
{
  count edges[MAX_EDGES];
  make_function (t, MAX_NODES, below (t, 2));
  unsigned bits = below (t, 64);
  for (unsigned i = 0; i < t->shape.lengths[CP_ARCS]; i++)
    t->arcs[i] = below (t, 3) ? (uint64_t)(g_rand_double (t->random) * (1ull << bits)) : 0;
  run_in_part (t);
  EXPECT (repair (t) != FLOW_MALFORMED);
  EXPECT (accepted (t, edges));
  for (unsigned i = 0; t->shape.flow.size > 0 && i < t->graph.edge_count; i++)
    EXPECT (edges[i] <= INT64_MAX);
  EXPECT (repair (t) == FLOW_CONSISTENT);
  return true;
}

/* Whether changing ARCS from FIRST on by BUDGET in all can give a valid flow in which the same
   edges ran as in BEFORE.  */
static bool
can_be_repaired (const struct trial *t, const count *before, uint64_t *arcs, unsigned first,
                 int budget)
{
  count edges[MAX_EDGES];
  if (first == t->shape.lengths[CP_ARCS])
    {
      bool good = solve (&t->graph, arcs, edges);
      for (unsigned i = 0; i < t->graph.edge_count; i++)
        good &= (edges[i] > 0) == (before[i] > 0);
      return good;
    }
  bool found = false;
  for (int change = -budget; !found && change <= budget; change++)
    {
      arcs[first] += change;
      found = (int64_t)arcs[first] > 0
              && can_be_repaired (t, before, arcs, first + 1, budget - abs (change));
      arcs[first] -= change;
    }
  return found;
}

static bool
no_smaller_change_exists (struct trial *t)
{
  uint64_t arcs[MAX_EDGES];
  count before[MAX_EDGES];
  make_function (t, 3, false);
  for (unsigned i = 0; i < t->shape.lengths[CP_ARCS]; i++)
    arcs[i] = t->arcs[i] = 2 + below (t, 3);
  solve (&t->graph, arcs, before);
  /* An entry that sites need is a change on top.  */
  if (t->graph.has_sites && before[0] <= 0)
    return true;
  repair (t);
  int change = 0;
  for (unsigned i = 0; i < t->shape.lengths[CP_ARCS]; i++)
    change += llabs ((int64_t)(t->arcs[i] - arcs[i]));
  EXPECT (change == 0 || !can_be_repaired (t, before, arcs, 0, change - 1));
  return true;
}

static bool
scaling_keeps_the_flow (struct trial *t)
{
  count before[MAX_EDGES], after[MAX_EDGES];
  make_function (t, MAX_NODES, false);
  run_to_the_end (t);
  EXPECT (accepted (t, before));
  bool whole = below (t, 4) == 0;
  double factor = whole ? 1 + below (t, 1000) : exp (g_rand_double_range (t->random, -16, 4));
  EXPECT (flow_scale (&t->counts, t->function, &t->shape, factor) == FLOW_CONSISTENT);
  EXPECT (accepted (t, after));
  for (unsigned i = 0; i < t->graph.edge_count; i++)
    {
      EXPECT ((before[i] > 0) == (after[i] > 0));
      EXPECT (fabs ((double)after[i] - before[i] * factor) <= (whole ? 0 : t->graph.edge_count));
    }
  return true;
}

static bool
damaged_descriptions_are_harmless (struct trial *t)
{
  uint64_t before[MAX_EDGES];
  make_function (t, MAX_NODES, false);
  run_to_the_end (t);
  if (t->shape.flow.size == 0)
    return true;
  t->flow[below (t, t->shape.flow.size)] ^= 1 + below (t, 255);
  t->shape.flow.size -= below (t, 2) * below (t, t->shape.flow.size);
  size_t size = t->shape.lengths[CP_ARCS] * sizeof *before;
  memcpy (before, t->arcs, size);
  EXPECT (repair (t) == FLOW_ADJUSTED || memcmp (before, t->arcs, size) == 0);
  return true;
}

static unsigned rounds = 3000, first_seed = 1;

static void
check (const char *name, bool (*property) (struct trial *))
{
  bool holds = true;
  for (unsigned seed = first_seed; holds && seed < first_seed + rounds; seed++)
    {
      struct cp_pool pool = { 0 };
      struct trial t = { .random = g_rand_new_with_seed (seed), .counts.pool = &pool };
      holds = property (&t);
      if (!holds)
        printf ("with seed %u\n", seed);
      g_rand_free (t.random);
      cp_pool_release (&pool);
    }
  printf ("%s: %s\n", holds ? "PASS" : "FAIL", name);
}

int
main (int argc, char **argv)
{
  if (argc > 1)
    rounds = atoi (argv[1]);
  if (argc > 2)
    first_seed = atoi (argv[2]);
  check ("whole runs are untouched", whole_runs_are_untouched);
  check ("cut runs are repaired, and what ran stays run", cut_runs_are_repaired);
  check ("any counts are repaired, once", any_counts_are_repaired);
  check ("no smaller change exists", no_smaller_change_exists);
  check ("scaling keeps the flow, and what ran", scaling_keeps_the_flow);
  check ("damaged descriptions are harmless", damaged_descriptions_are_harmless);
  return 0;
}
