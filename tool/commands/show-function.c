/* compactprof show --function.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "show-function.h"
#include "input/names.h"
#include "inspection.h"
#include "model/decoding.h"
#include "model/table.h"
#include "output/hot-code.h"
#include <inttypes.h>

struct search
{
  const char *pattern;
  struct cp_pool pool;
  struct cp_table matches; /* A set of signatures and positions.  */
  const struct sums *sums;
  struct callees callees;
  json_object *found;
};

static bool
is_match (const struct cp_descriptor *descriptor, uint64_t signature, uint32_t index,
          const struct cp_function_shape *shape, void *data)
{
  struct search *search = data;
  return function_matches (search->pattern, signature, index, shape->ident)
         && scope_has_function (&scope, descriptor, signature, index)
         && cp_table_get (&search->matches, &search->pool, signature, index, KEY_ONLY);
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
          report_site (report_row (list), &search->callees, kind, cp_vector_site (vector, i),
                       list_limit ());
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
      if (!cp_table_find (&search->matches, build->signature, i))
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
      report_limit (row, "labels", list_limit ());
    }
}

static void
print_numbers (unsigned kind, json_object *list)
{
  size_t width = terminal_width () ?: G_MAXSIZE, used = printf ("  %s:", kind_name (kind));
  for (size_t i = 0; i < json_object_array_length (list); i++)
    {
      g_autofree char *number
          = g_strdup_printf (cp_kind_rule (kind) == CP_OR ? " %#" PRIx64 : " %" PRIu64,
                             json_object_get_uint64 (json_object_array_get_idx (list, i)));
      if (used + strlen (number) > width)
        used = printf ("\n   ") - 1;
      used += printf ("%s", number);
    }
  putchar ('\n');
}

static void
print_counters (unsigned kind, json_object *list)
{
  if (cp_kind_rule (kind) != CP_TOP)
    return print_numbers (kind, list);
  for (size_t i = 0; i < json_object_array_length (list); i++)
    {
      json_object *site = json_object_array_get_idx (list, i);
      printf ("  %s site %zu: total %s\n", kind_name (kind), i, report_get (site, "total"));
      print_table (site, "values", NULL,
                   kind == CP_INDIRECT_CALL ? "count share function place" : "count share value");
    }
}

static void
print_function (json_object *row)
{
  g_autofree char *place = describe_place (row);
  size_t width = terminal_width ();
  g_autofree char *name
      = shorten (report_get (row, "function"),
                 width ? MAX (width / 2, width - MIN (width, strlen (place) + strlen (" at "))) : 0,
                 COLUMN_TEXT);
  g_autofree char *heading = g_strdup_printf ("%s at %s", name, place);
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
show_functions (struct cp_profile *profile, const char *pattern)
{
  g_autoptr (json_object) report = json_object_new_object ();
  g_autoptr (GError) error = NULL;
  struct search search = { .pattern = pattern, .found = report_list (report, "functions") };
  decode_counts (profile, is_match, &search, false, &error);
  fail_on (error);
  g_autoptr (sums_t) sums = sums_new (profile);
  search.sums = sums;
  search.callees.builds = sums->builds;
  report_all_several_builds (report, sums->builds, "showing each");
  for (EACH (struct build, build, sums->builds->all))
    search_build (&search, build);
  cp_pool_release (&search.pool);
  report_limit (report, "functions", list_limit ());
  if (json_object_array_length (search.found) == 0)
    fail ("give a name, a pattern such as '*parse*', or an ident",
          "no instrumented function matches '%s'", pattern);
  if (options.json)
    print_json (report);
  else
    for (size_t i = 0; i < json_object_array_length (search.found); i++)
      print_function (json_object_array_get_idx (search.found, i));
  if (!options.json && report_get (report, "functions_left_out"))
    printf ("\nand %s more functions\n", report_get (report, "functions_left_out"));
}
