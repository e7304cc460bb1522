/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "hot-code.h"
#include "input/names.h"
#include <inttypes.h>
#include <stdlib.h>

constexpr int VALUES_PER_SITE = 5;

struct callee
{
  uint64_t ident, zero;
  const struct build *build;
  uint32_t index;
};

static void
index_callees (struct callees *callees)
{
  for (EACH (struct build, build, callees->builds->all))
    {
      struct cp_descriptor rest = build->descriptor;
      struct cp_function_shape shape;
      for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
        {
          struct callee *callee = cp_table_get (&callees->by_ident, &callees->builds->pool,
                                                shape.ident, 0, sizeof *callee);
          if (!callee->build)
            *callee = (struct callee){ shape.ident, 0, build, i };
        }
    }
}

static void
report_callee (json_object *row, struct callees *callees, uint64_t ident)
{
  if (callees->by_ident.count == 0)
    index_callees (callees);
  const struct callee *callee = cp_table_find (&callees->by_ident, ident, 0);
  g_autofree char *number = g_strdup_printf ("%" PRIu64, ident);
  if (callee)
    report_function (row, callee->build, callee->index, ident);
  else
    report_text (row, "function", number);
}

static int
most_frequent_first (const void *left, const void *right)
{
  const struct cp_pair *a = left, *b = right;
  return COMPARE (b->count, a->count) ?: COMPARE (a->value, b->value);
}

void
report_site (json_object *row, struct callees *callees, unsigned kind, const struct cp_top *site,
             size_t limit)
{
  report_count (row, "total", site ? site->total : 0);
  json_object *values = report_list (row, "values");
  if (!site || site->length == 0)
    return;
  g_autofree struct cp_pair *pairs = g_memdup2 (site->pairs, site->length * sizeof *pairs);
  qsort (pairs, site->length, sizeof *pairs, most_frequent_first);
  for (size_t i = 0; i < MIN (site->length, limit); i++)
    {
      json_object *value = report_row (values);
      report_count (value, "count", pairs[i].count);
      report_share (value, "share", pairs[i].count, site->total);
      if (kind == CP_INDIRECT_CALL)
        report_callee (value, callees, pairs[i].value);
      else
        json_object_object_add (value, "value", json_object_new_int64 (pairs[i].value));
    }
}

/* A function, or a site in one.  */
struct spot
{
  wide_count total;
  const struct trained_function *function;
  size_t site;
};

static int
hottest_first (const void *left, const void *right)
{
  return COMPARE (((const struct spot *)right)->total, ((const struct spot *)left)->total);
}

/* For CP_ARCS, the spots are whole functions.  */
static void
report_spots (json_object *list, const struct sums *sums, struct callees *callees, unsigned kind,
              size_t limit)
{
  g_autoptr (GArray) spots = g_array_new (false, false, sizeof (struct spot));
  for (EACH_ELEMENT (struct trained_function, function, sums->trained))
    {
      const struct cp_vector *sites = cp_function_vector (function->counts, kind);
      if (kind == CP_ARCS)
        g_array_append_vals (spots, &(struct spot){ function->total, function, 0 }, 1);
      for (size_t i = 0; kind != CP_ARCS && sites && i < sites->length; i++)
        if (cp_vector_site (sites, i))
          g_array_append_vals (spots,
                               &(struct spot){ cp_vector_site (sites, i)->total, function, i }, 1);
    }
  g_array_sort (spots, hottest_first);
  g_array_set_size (spots, MIN (spots->len, limit));
  for (EACH_ELEMENT (struct spot, spot, spots))
    {
      const struct trained_function *function = spot->function;
      json_object *row = report_row (list);
      report_function (row, function->build, function->counts->index, function->ident);
      if (kind == CP_ARCS)
        {
          report_count (row, "total", narrow_count (spot->total));
          report_share (row, "share", spot->total, sums->total);
          continue;
        }
      report_count (row, "site", spot->site);
      report_site (row, callees, kind,
                   cp_vector_site (cp_function_vector (function->counts, kind), spot->site),
                   VALUES_PER_SITE);
    }
}

void
report_hot_code (json_object *report, const struct sums *sums, size_t limit)
{
  struct callees callees = { .builds = sums->builds };
  report_spots (report_list (report, "hot_functions"), sums, &callees, CP_ARCS, limit);
  report_spots (report_list (report, "call_sites"), sums, &callees, CP_INDIRECT_CALL, limit);
  report_spots (report_list (report, "value_sites"), sums, &callees, CP_TOP_VALUE, limit);
}
