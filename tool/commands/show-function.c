/* compactprof show --function.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "input/names.h"
#include "options.h"
#include "show.h"
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>

/* An indirect call's values are idents.  */
struct callee
{
  uint64_t ident, zero;
  const struct build *build;
  uint32_t index;
};

struct search
{
  const struct sums *sums;
  const char *pattern;
  struct cp_table callees;
  json_object *found;
};

static bool
text_matches (const char *pattern, const char *text)
{
  return text && (g_str_equal (pattern, text) || fnmatch (pattern, text, 0) == 0);
}

static bool
function_matches (const char *pattern, const char *symbol, uint32_t ident)
{
  guint64 number;
  if (g_ascii_isdigit (*pattern)
      && g_ascii_string_to_unsigned (pattern, 10, 0, UINT32_MAX, &number, NULL))
    return number == ident;
  if (!symbol || text_matches (pattern, symbol))
    return symbol != NULL;
  g_autofree char *name = demangle (symbol, strchr (pattern, '(') != NULL);
  return text_matches (pattern, name);
}

static void
report_callee (struct search *search, json_object *row, uint64_t ident)
{
  if (search->callees.count == 0)
    for (EACH_ELEMENT (struct trained_function, function, search->sums->trained))
      *(struct callee *)cp_table_get (&search->callees, search->sums->counts.pool, function->ident,
                                      0, sizeof (struct callee))
          = (struct callee){ function->ident, 0, function->build, function->counts->index };
  const struct callee *callee = cp_table_find (&search->callees, ident, 0);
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

static void
report_site (struct search *search, json_object *row, unsigned kind, const struct cp_top *site)
{
  report_count (row, "total", site ? site->total : 0);
  json_object *values = report_list (row, "values");
  if (!site || site->length == 0)
    return;
  g_autofree struct cp_pair *pairs = g_memdup2 (site->pairs, site->length * sizeof *pairs);
  qsort (pairs, site->length, sizeof *pairs, most_frequent_first);
  for (size_t i = 0; i < site->length; i++)
    {
      json_object *value = report_row (values);
      report_count (value, "count", pairs[i].count);
      report_share (value, "share", pairs[i].count, site->total);
      if (kind == CP_INDIRECT_CALL)
        report_callee (search, value, pairs[i].value);
      else
        json_object_object_add (value, "value", json_object_new_int64 (pairs[i].value));
    }
}

static json_object *
report_counters (struct search *search, const struct cp_function *function,
                 const struct cp_function_shape *shape)
{
  json_object *counters = json_object_new_object ();
  for (unsigned kind = 0; function && kind < CP_KIND_COUNT; kind++)
    {
      const struct cp_vector *vector = cp_function_vector (function, kind);
      json_object *list = shape->lengths[kind] ? report_list (counters, kind_name (kind)) : NULL;
      for (size_t i = 0; i < shape->lengths[kind]; i++)
        if (cp_kind_rule (kind) == CP_TOP)
          report_site (search, report_row (list), kind, cp_vector_site (vector, i));
        else
          json_object_array_add (list, json_object_new_uint64 (cp_vector_value (vector, i)));
    }
  return counters;
}

static int
by_function_then_label (const void *left, const void *right)
{
  const struct part *a = left, *b = right;
  return COMPARE (a->function->index, b->function->index)
             ?: strcmp ((const char *)a->group->run.label.data,
                        (const char *)b->group->run.label.data);
}

/* Report the parts for function INDEX, which start at or after *NEXT.  */
static void
report_labels (json_object *labels, const GArray *parts, guint *next, uint32_t index)
{
  const struct part *all = (void *)parts->data;
  while (*next < parts->len && all[*next].function->index <= index)
    {
      const struct part *first = &all[*next];
      uint64_t total = 0;
      bool ran = false;
      for (; *next < parts->len && by_function_then_label (first, &all[*next]) == 0; ++*next)
        {
          total = cp_saturating_add (total, function_arc_total (all[*next].function));
          ran |= function_ran (all[*next].function);
        }
      if (!ran || first->function->index != index)
        continue;
      json_object *row = report_row (labels);
      report_text (row, "label", (const char *)first->group->run.label.data);
      report_count (row, "total", total);
    }
}

static void
search_build (struct search *search, const struct build *build)
{
  g_autoptr (GArray) parts = NULL;
  guint next_part = 0;
  struct cp_descriptor rest = build->descriptor;
  struct cp_function_shape shape;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      if (!function_matches (search->pattern, function_symbol (build, i), shape.ident))
        continue;
      if (!parts)
        g_array_sort (parts = g_array_copy (build->parts), by_function_then_label);
      const struct cp_function *function = cp_counts_find (&search->sums->counts, rest.hash, i);
      json_object *row = report_row (search->found);
      report_function (row, build, i, shape.ident);
      report_flag (row, "ran", function_ran (function));
      report_count (row, "total", function_arc_total (function));
      json_object_object_add (row, "counters", report_counters (search, function, &shape));
      report_labels (report_list (row, "labels"), parts, &next_part, i);
    }
}

static void
print_counters (unsigned kind, json_object *list)
{
  if (cp_kind_rule (kind) != CP_TOP)
    {
      printf ("  %s:", kind_name (kind));
      for (size_t i = 0; i < json_object_array_length (list); i++)
        printf (cp_kind_rule (kind) == CP_OR ? " %#" PRIx64 : " %" PRIu64,
                json_object_get_uint64 (json_object_array_get_idx (list, i)));
      putchar ('\n');
      return;
    }
  for (size_t i = 0; i < json_object_array_length (list); i++)
    {
      json_object *site = json_object_array_get_idx (list, i);
      printf ("  %s site %zu: total %s\n", kind_name (kind), i, report_get (site, "total"));
      print_table (site, "values", NULL,
                   kind == CP_INDIRECT_CALL ? "count share function" : "count share value");
    }
}

static void
print_function (json_object *row)
{
  g_autofree char *heading
      = g_strdup_printf ("%s in %s", report_get (row, "function"), report_get (row, "unit"));
  print_heading (heading);
  if (!json_object_get_boolean (json_object_object_get (row, "ran")))
    {
      puts ("  never ran");
      return;
    }
  json_object *counters = json_object_object_get (row, "counters"), *list;
  for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
    if (json_object_object_get_ex (counters, kind_name (kind), &list))
      print_counters (kind, list);
  puts ("  ran under:");
  print_table (row, "labels", NULL, "total label");
}

void
show_functions (const struct sums *sums, const char *pattern)
{
  g_autoptr (json_object) report = json_object_new_object ();
  struct search search
      = { .sums = sums, .pattern = pattern, .found = report_list (report, "functions") };
  report_all_several_builds (report, sums->builds, "showing each");
  for (EACH (struct build, build, sums->builds->all))
    search_build (&search, build);
  if (json_object_array_length (search.found) == 0)
    fail ("give a name, a pattern such as '*parse*', or an ident",
          "no instrumented function matches '%s'", pattern);
  if (options.json)
    print_json (report);
  else
    for (size_t i = 0; i < json_object_array_length (search.found); i++)
      print_function (json_object_array_get_idx (search.found, i));
}
