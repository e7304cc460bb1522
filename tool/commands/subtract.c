/* compactprof subtract and compactprof intersect.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "comparison.h"
#include "input/names.h"
#include "loading.h"
#include "inspection.h"
#include "flow/selection.h"
#include "flow/transform.h"

struct selector
{
  const struct sums *other;
  bool in_both;
  json_object *functions; /* Null if there is to be no list.  */
  size_t function_count, edge_count, without_graph;
};

static void
select_in_build (const struct build *build, struct cp_counts *counts, void *data)
{
  struct selector *selector = data;
  struct notes *notes = read_notes_if_needed (build);
  selector->without_graph += !has_flows (build) && !notes;
  struct cp_descriptor rest = build->descriptor;
  struct cp_function_shape shape;
  for (uint32_t i = 0; cp_descriptor_next (&rest, &shape); i++)
    {
      struct cp_function *function = cp_counts_find (counts, rest.hash, i);
      if (!function)
        continue;
      const struct cp_function *other = counterpart (selector->other, build, i);
      size_t edges = select_coverage (counts, function, other, &shape, has_flows (build), notes,
                                      selector->in_both);
      selector->function_count += edges > 0;
      selector->edge_count += edges;
      if (edges == 0 || !selector->functions)
        continue;
      json_object *row = report_row (selector->functions);
      report_function (row, build, i, shape.ident);
      report_count (row, "total", function_arc_total (function));
      report_count (row, "edges", edges);
      report_flag (row, "ran_in_b", function_ran (other));
    }
  if (notes)
    notes_free (notes);
}

static uint64_t
total_of (const void *row)
{
  return json_object_get_uint64 (json_object_object_get (*(json_object *const *)row, "total"));
}

static int
hottest_first (const void *left, const void *right)
{
  return COMPARE (total_of (right), total_of (left))
             ?: strcmp (report_get (*(json_object *const *)left, "function"),
                        report_get (*(json_object *const *)right, "function"));
}

static int
select_profile (bool in_both)
{
  if (options.output)
    claim_output (options.output);
  g_autoptr (json_object) report = json_object_new_object ();
  bool lists = options.json || !options.output;
  g_auto (comparison_t) comparison = compare_arguments (report, (const bool[]){ lists, false });
  struct selector selector = { .other = comparison.sums[1], .in_both = in_both };
  if (lists)
    selector.functions = report_list (report, "functions");
  struct cp_profile *result = profile_new ();
  add_transformed (result, comparison.profiles[0], comparison.sums[0]->builds, 1, select_in_build,
                   &selector);
  if (selector.without_graph)
    warning ("%zu .gcda file%s no .gcno file, so only edges that have counters were compared, "
             "and functions are kept whole",
             selector.without_graph, selector.without_graph == 1 ? " has" : "s have");
  if (options.output)
    write_output (result);
  profile_free (result);

  if (lists)
    {
      json_object_array_sort (selector.functions, hottest_first);
      report_limit (report, "functions", list_limit ());
    }
  report_count (report, "edges", selector.edge_count);
  if (options.json)
    print_json (report);
  else if (!options.quiet)
    {
      printf ("%zu edge%s in %zu function%s ran in %s\n", selector.edge_count,
              plural (selector.edge_count), selector.function_count,
              plural (selector.function_count),
              in_both ? "both profiles" : "the first profile only");
      print_table (report, "functions", "Functions",
                   in_both ? "total edges function place" : "total edges ran_in_b function place");
    }
  return STATUS_OK;
}

static int
subtract (void)
{
  return select_profile (false);
}

static int
intersect (void)
{
  return select_profile (true);
}

#define SELECTION_OPTIONS                                                                          \
  (OPTIONS_INPUT | OPTIONS_PAIR | OPTIONS_OUTPUT | OPTIONS_NAMES | OPTIONS_TOP | OPTIONS_SUMMARY)
#define SELECTION_HELP                                                                             \
  "Lists the functions, the hottest first, or with -o writes a profile: A, less the executions "   \
  "that are not needed "                                                                           \
  "to cover that code."

const struct command subtract_command = {
  .name = "subtract",
  .argp = { .args_doc = "A B",
            .doc = "Find the code that A covers and B does not.\n" SELECTION_HELP "\v"
                   "Examples:\n"
                   "  compactprof subtract production.bin tests.bin\n"
                   "  compactprof subtract -o new.bin -l new-test -L 'old-*' prof.bin prof.bin" },
  .more_options = &scope_argp,
  .shared_options = SELECTION_OPTIONS,
  .min_arguments = 2,
  .max_arguments = 2,
  .run = subtract,
};

const struct command intersect_command = {
  .name = "intersect",
  .argp = { .args_doc = "A B",
            .doc = "Find the code that both A and B cover.\n" SELECTION_HELP "\v"
                   "Example:\n"
                   "  compactprof intersect -o both.bin unit.bin system.bin" },
  .more_options = &scope_argp,
  .shared_options = SELECTION_OPTIONS,
  .min_arguments = 2,
  .max_arguments = 2,
  .run = intersect,
};
