/* Repair and scale one function's counts.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "flow.h"
#include "flow-balance.h"
#include "flow-notes.h"

#include <glib.h>
#include <math.h>

#include "abi/flow.h"

/* GCC clips a block's count here, and then finds that its value sites disagree.  */
constexpr uint64_t LARGEST_BLOCK_COUNT = ((uint64_t)1 << 61) - 2;

static const enum cp_kind checked_kinds[] = CP_FLOW_SITE_KINDS;

struct subject
{
  struct cp_counts *counts;
  struct cp_function *function;
  const struct cp_function_shape *shape;
  struct flow_graph graph;
  bool changed;
};

static uint64_t
get_counter (const struct subject *s, unsigned kind, size_t index)
{
  return cp_vector_value (cp_function_vector (s->function, kind), index);
}

static uint64_t
saturate (flow_count count)
{
  return MIN (count, CP_COUNT_MAX);
}

static void
set_counter (struct subject *s, unsigned kind, size_t index, flow_count count)
{
  static GMutex pool_lock;
  struct cp_vector *vector = cp_function_vector (s->function, kind);
  if (cp_vector_value (vector, index) == saturate (count))
    return;
  s->changed = true;
  if (vector && index < vector->length)
    {
      vector->values[index] = saturate (count);
      return;
    }
  g_mutex_lock (&pool_lock);
  uint64_t *values = cp_counts_vector (s->counts, s->function, kind, s->shape->lengths[kind]);
  g_mutex_unlock (&pool_lock);
  if (values)
    values[index] = saturate (count);
}

static bool
is_whole (long double factor)
{
  return factor == floorl (factor);
}

static flow_count
scale_count (flow_count count, long double factor)
{
  if (count == 0)
    return 0;
  long double product = roundl (count * factor);
  if (product > CP_COUNT_MAX)
    return CP_COUNT_MAX;
  return is_whole (factor) ? count * (flow_count)factor : MAX (1, (flow_count)product);
}

/* Deals NEW_TOTAL out to a site's counts in proportion to their part of OLD_TOTAL.  Rounding the
   running sum, not each count, makes parts that added up before add up again.  */
struct dealer
{
  flow_count old_total, new_total, old_sum, new_sum;
};

static uint64_t
deal (struct dealer *d, flow_count old_count)
{
  d->old_sum += old_count;
  flow_count part = d->old_sum, whole = d->old_total, dealt = d->new_sum;
  for (; whole > CP_COUNT_MAX; whole /= 2)
    part /= 2;
  d->new_sum = (part * d->new_total + whole / 2) / whole;
  return d->new_sum - dealt;
}

static size_t
site_count (const struct subject *s, unsigned kind)
{
  return s->shape->lengths[kind] / flow_site_width (kind);
}

static struct cp_top *
top_site (const struct subject *s, unsigned kind, size_t site)
{
  return cp_vector_site (cp_function_vector (s->function, kind), site);
}

static flow_count
site_total (const struct subject *s, unsigned kind, size_t site)
{
  if (cp_kind_rule (kind) == CP_TOP)
    {
      const struct cp_top *top = top_site (s, kind, site);
      return top ? top->total : 0;
    }
  flow_count total = 0;
  for (size_t width = flow_site_width (kind), i = 0; i < width; i++)
    total += get_counter (s, kind, site * width + i);
  return total;
}

static void
set_top_total (struct subject *s, struct cp_top *top, uint64_t total)
{
  flow_count listed = 0;
  for (size_t i = 0; i < top->length; i++)
    listed += top->pairs[i].count;
  if (top->total == total && listed <= total)
    return;

  struct dealer dealer = { .old_total = MAX (MAX (listed, top->total), 1), .new_total = total };
  size_t kept = 0;
  for (size_t i = 0; i < top->length; i++)
    {
      struct cp_pair pair = { top->pairs[i].value, deal (&dealer, top->pairs[i].count) };
      if (pair.count)
        top->pairs[kept++] = pair;
    }
  top->length = kept;
  top->total = total;
  top->lossy &= total > 0;
  s->changed = true;
}

static void
set_site_total (struct subject *s, unsigned kind, size_t site, flow_count total)
{
  if (cp_kind_rule (kind) == CP_TOP)
    {
      /* GCC ignores a site that saw no value.  */
      struct cp_top *top = top_site (s, kind, site);
      if (top && (top->length || top->total))
        set_top_total (s, top, saturate (total));
      return;
    }

  size_t width = flow_site_width (kind), first = site * width;
  struct dealer dealer = { .old_total = site_total (s, kind, site), .new_total = saturate (total) };
  /* With nothing to go by, choose the counter that leads to no transformation.  */
  size_t neutral = kind == CP_INTERVAL ? 2 : 0;
  if (dealer.old_total == 0)
    set_counter (s, kind, first + neutral, total);
  else if (dealer.old_total != total)
    for (size_t i = first; i < first + width; i++)
      set_counter (s, kind, i, deal (&dealer, get_counter (s, kind, i)));
}

/* Writes the graph's counts back to the counters.  */
static void
store_graph (struct subject *s)
{
  const struct flow_graph *graph = &s->graph;
  size_t counter = 0;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (graph->edges[i].measured)
      set_counter (s, CP_ARCS, counter++, graph->edges[i].count);
  if (!graph->site_edges)
    return;

  /* In a function that was never entered, GCC takes every block's count for zero.  */
  const uint32_t *edge = graph->site_edges;
  bool entered = graph->edges[*edge++].count > 0;
  for (size_t i = 0; i < G_N_ELEMENTS (checked_kinds); i++)
    for (size_t site = 0; site < site_count (s, checked_kinds[i]); site++, edge++)
      set_site_total (s, checked_kinds[i], site, entered ? graph->edges[*edge].count : 0);
}

/* A thread that was in the function before a reset reaches sites without an entry.  Counting that
   entry is a smaller change than dropping their values.  */
static bool
lacks_entry (const struct subject *s)
{
  const struct flow_graph *graph = &s->graph;
  const uint32_t *edge = graph->site_edges;
  if (!edge || graph->edges[*edge++].count > 0)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS (checked_kinds); i++)
    for (size_t site = 0; site < site_count (s, checked_kinds[i]); site++)
      if (graph->edges[*edge++].count > 0)
        return true;
  return false;
}

static void
repair_graph (struct subject *s)
{
  struct flow_graph *graph = &s->graph;
  bool balanced = true;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (graph->edges[i].count < 0)
      {
        graph->edges[i].count = 0;
        balanced = false;
      }
  if (!balanced)
    flow_graph_balance (graph, FLOW_KEEP_COUNTERS);
  if (lacks_entry (s))
    {
      graph->edges[graph->site_edges[0]].count = 1;
      flow_graph_balance (graph, FLOW_KEEP_COUNTERS);
    }
}

/* FACTOR, or less if GCC could not add up the result.  No block exceeds the counters' sum.  */
static long double
bound_factor (const struct flow_graph *graph, long double factor)
{
  flow_count sum = 0;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (graph->edges[i].measured)
      sum += graph->edges[i].count;
  long double limit = graph->site_edges ? LARGEST_BLOCK_COUNT : CP_COUNT_MAX;
  long double rounding = is_whole (factor) ? 0 : (long double)graph->edge_count * graph->edge_count;
  return sum * factor + rounding <= limit || sum == 0 ? factor : (limit * 0.99L) / sum;
}

static void
scale_graph (struct flow_graph *graph, long double factor)
{
  if (factor == 1)
    return;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    graph->edges[i].count = scale_count (graph->edges[i].count, factor);
  if (!is_whole (factor))
    flow_graph_balance (graph, FLOW_KEEP_EDGES);
}

static void
scale_sites (struct subject *s, unsigned kind, long double factor)
{
  for (size_t site = 0; site < site_count (s, kind); site++)
    set_site_total (s, kind, site, scale_count (site_total (s, kind, site), factor));
}

/* The kinds that GCC compares with nothing.  */
static void
scale_free_kinds (struct subject *s, long double factor)
{
  scale_sites (s, CP_INDIRECT_CALL, factor);
  for (size_t site = 0; site < site_count (s, CP_AVERAGE); site++)
    {
      uint64_t sum = get_counter (s, CP_AVERAGE, 2 * site);
      uint64_t count = get_counter (s, CP_AVERAGE, 2 * site + 1);
      flow_count new_count = scale_count (count, factor);
      set_counter (s, CP_AVERAGE, 2 * site,
                   count ? (sum * new_count + count / 2) / count : scale_count (sum, factor));
      set_counter (s, CP_AVERAGE, 2 * site + 1, new_count);
    }
}

static void
scale_without_graph (struct subject *s, long double factor)
{
  for (size_t i = 0; i < s->shape->lengths[CP_ARCS]; i++)
    set_counter (s, CP_ARCS, i, scale_count (get_counter (s, CP_ARCS, i), factor));
  for (size_t i = 0; i < G_N_ELEMENTS (checked_kinds); i++)
    scale_sites (s, checked_kinds[i], factor);
  scale_free_kinds (s, factor);
}

static bool
solve (struct subject *s)
{
  return flow_graph_solve (&s->graph, cp_function_vector (s->function, CP_ARCS),
                           s->shape->lengths[CP_ARCS]);
}

enum flow_result
flow_scale (struct cp_counts *counts, struct cp_function *function,
            const struct cp_function_shape *shape, long double factor)
{
  struct subject s = { .counts = counts, .function = function, .shape = shape };
  if (!function || shape->flow.size == 0)
    {
      if (function && factor != 1)
        scale_without_graph (&s, factor);
      return FLOW_CONSISTENT;
    }

  enum flow_result result = FLOW_MALFORMED;
  if (flow_graph_decode (&s.graph, shape) && solve (&s))
    {
      repair_graph (&s);
      long double bounded = bound_factor (&s.graph, factor);
      store_graph (&s);
      result = s.changed || bounded != factor ? FLOW_ADJUSTED : FLOW_CONSISTENT;
      if (bounded != 1)
        {
          scale_graph (&s.graph, bounded);
          store_graph (&s);
          scale_free_kinds (&s, bounded);
        }
    }
  flow_graph_free (&s.graph);
  return result;
}

enum flow_result
flow_repair (struct cp_counts *counts, struct cp_function *function,
             const struct cp_function_shape *shape)
{
  return flow_scale (counts, function, shape, 1);
}

/* A .gcno file does not say which block holds a site, only that it is one whose count in BEFORE
   was TOTAL.  False unless all of those now agree on *NEW_TOTAL.  */
static bool
follow_block (const struct flow_graph *graph, const struct flow_edge *before, flow_count total,
              flow_count *new_total)
{
  bool found = false;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (before[i].is_block && before[i].count == total)
      {
        if (found && *new_total != graph->edges[i].count)
          return false;
        found = true;
        *new_total = graph->edges[i].count;
      }
  return found;
}

static enum flow_result
scale_with_notes (struct subject *s, long double factor)
{
  struct flow_graph *graph = &s->graph;
  /* A call that returned more often than it was made is a way in.  */
  for (struct flow_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (edge->fake && edge->count < 0)
      *edge = (struct flow_edge){
        .count = -edge->count, .from = edge->to, .to = edge->from, .measured = edge->measured
      };

  g_autofree struct flow_edge *before
      = g_memdup2 (graph->edges, graph->edge_count * sizeof *graph->edges);
  repair_graph (s);
  store_graph (s);
  enum flow_result result = s->changed ? FLOW_ADJUSTED : FLOW_CONSISTENT;
  factor = bound_factor (graph, factor);
  scale_graph (graph, factor);
  store_graph (s);
  scale_free_kinds (s, factor);

  for (size_t i = 0; i < G_N_ELEMENTS (checked_kinds); i++)
    for (size_t site = 0; site < site_count (s, checked_kinds[i]); site++)
      {
        flow_count total = site_total (s, checked_kinds[i], site);
        flow_count new_total = scale_count (total, factor);
        if (total > 0 && !follow_block (graph, before, total, &new_total))
          result = FLOW_UNCHECKED;
        set_site_total (s, checked_kinds[i], site, new_total);
      }
  return result;
}

/* Whether FACTOR takes every arc count to a whole number, and so keeps all their sums.  */
static bool
scales_exactly (const struct subject *s, long double factor)
{
  for (size_t i = 0; i < s->shape->lengths[CP_ARCS]; i++)
    if (!is_whole (get_counter (s, CP_ARCS, i) * factor))
      return false;
  return true;
}

enum flow_result
flow_scale_imported (struct cp_counts *counts, struct cp_function *function,
                     const struct cp_function_shape *shape, const struct notes *notes,
                     long double factor)
{
  if (!function)
    return FLOW_CONSISTENT;
  struct subject s = { .counts = counts, .function = function, .shape = shape };
  enum flow_result result;
  if (notes && flow_graph_from_notes (&s.graph, notes, shape) && solve (&s))
    result = scale_with_notes (&s, factor);
  else
    {
      /* Every block of a function with one counter has that count or none.  */
      bool safe = shape->lengths[CP_ARCS] <= 1 || scales_exactly (&s, factor);
      result = safe ? FLOW_CONSISTENT : FLOW_UNCHECKED;
      scale_without_graph (&s, factor);
    }
  flow_graph_free (&s.graph);
  return result;
}
