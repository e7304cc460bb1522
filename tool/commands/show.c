/* compactprof show.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "input/names.h"
#include "inspection.h"
#include "loading.h"
#include "model/sums.h"
#include "show-function.h"

static const char *function_pattern;

static error_t
parse_option (int key, char *argument, struct argp_state *)
{
  if (key != 'f')
    return ARGP_ERR_UNKNOWN;
  function_pattern = argument;
  return 0;
}

static void
report_training (json_object *row, uint64_t trained, uint64_t functions)
{
  report_count (row, "functions", functions);
  report_count (row, "trained", trained);
  report_share (row, "trained_share", trained, functions);
}

/* The runs of a label or a module.  */
struct tally
{
  uint64_t key[2];
  const char *name;
  struct run_summary summary;
  uint64_t units, functions, trained;
};

struct tallies
{
  struct cp_pool pool;
  struct cp_table by_key, counted_functions;
  GPtrArray *all;
};

static struct tally *
tally_for (struct tallies *tallies, uint64_t key, struct cp_bytes name)
{
  struct tally *tally = cp_table_get (&tallies->by_key, &tallies->pool, key, 0, sizeof *tally);
  if (!tally->name)
    {
      tally->name = (const char *)cp_bytes_copy (&tallies->pool, name).data;
      g_ptr_array_add (tallies->all, tally);
    }
  return tally;
}

static int
by_name (const void *left, const void *right)
{
  const struct tally *a = *(struct tally *const *)left, *b = *(struct tally *const *)right;
  return strcmp (a->name, b->name) ?: COMPARE (b->summary.newest, a->summary.newest) ?: COMPARE (a->key[0], b->key[0]);
}

static void
report_labels (json_object *list, const struct cp_profile *profile)
{
  struct tallies labels = { .all = g_ptr_array_new () };
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      struct cp_bytes label = group->run.label;
      summarise_run (&tally_for (&labels, cp_hash (label.data, label.size), label)->summary,
                     profile, &group->run);
    }
  g_ptr_array_sort (labels.all, by_name);
  for (EACH (struct tally, label, labels.all))
    {
      json_object *row = report_row (list);
      report_text (row, "label", label->name);
      report_runs (row, label->summary);
    }
  g_ptr_array_unref (labels.all);
  cp_pool_release (&labels.pool);
}

/* All .gcda files share one row.  Each build of a binary has its own.  */
static struct tally *
tally_for_module (struct tallies *modules, const struct cp_module *module, const char *path)
{
  return tally_for (modules, module_is_imported (module) ? 0 : module->id + string_hash (path),
                    cp_text (path));
}

static uint32_t
functions_in_scope (const struct cp_descriptor *descriptor)
{
  if (scope.files->len == 0)
    return descriptor->function_count;
  uint64_t signature = descriptor_signature (descriptor);
  uint32_t count = 0;
  for (uint32_t i = 0; i < descriptor->function_count; i++)
    count += scope_has_function (&scope, descriptor, signature, i);
  return count;
}

/* Whether this is the first time that the row with KEY meets a unit, or one of its functions.  */
static bool
is_new_to_row (struct tallies *modules, uint64_t key, uint64_t unit_hash, uint64_t function)
{
  size_t before = modules->counted_functions.count;
  cp_table_get (&modules->counted_functions, &modules->pool, cp_mix (key) ^ unit_hash, function,
                KEY_ONLY);
  return modules->counted_functions.count > before;
}

static struct tally *
count_units (struct tallies *modules, const struct cp_profile *profile,
             const struct cp_module *module, const char *path)
{
  struct tally *tally = tally_for_module (modules, module, path);
  if (!is_new_to_row (modules, tally->key[0], module->id, UINT64_MAX - 1))
    return tally;
  for (size_t i = 0; i < cp_module_size (module); i++)
    {
      const struct cp_unit *unit = find_unit (profile, cp_module_member (module, i).unit_hash);
      struct cp_descriptor descriptor = unit_descriptor (unit);
      uint32_t functions = is_new_to_row (modules, tally->key[0], unit->hash, UINT64_MAX)
                               ? functions_in_scope (&descriptor)
                               : 0;
      tally->units += functions > 0;
      tally->functions += functions;
    }
  return tally;
}

static void
report_modules (json_object *list, const struct cp_profile *profile)
{
  struct tallies modules = { .all = g_ptr_array_new () };
  struct cp_table modules_that_ran = { 0 };
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    {
      const struct cp_module *module = find_module (profile, group->run.module_id);
      struct tally *tally
          = count_units (&modules, profile, module, module_path_of (profile, group));
      cp_table_get (&modules_that_ran, &modules.pool, module->id, 0, KEY_ONLY);
      summarise_run (&tally->summary, profile, &group->run);
      CP_FOR_EACH (struct cp_function, function, &group->counts.functions)
        tally->trained
            += function_ran (function)
               && is_new_to_row (&modules, tally->key[0], function->unit_hash, function->index);
    }
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    if (!cp_table_find (&modules_that_ran, module->id, 0))
      count_units (&modules, profile, module,
                   module->path.size ? (const char *)module->path.data : "");
  g_ptr_array_sort (modules.all, by_name);
  for (EACH (struct tally, module, modules.all))
    {
      json_object *row = report_row (list);
      report_text (row, "module", module->name);
      report_runs (row, module->summary);
      report_count (row, "units", module->units);
      report_training (row, module->trained, module->functions);
    }
  g_ptr_array_unref (modules.all);
  cp_pool_release (&modules.pool);
}

/* A unit, a function or a counter.  */
struct ranked
{
  wide_count count;
  const struct trained_function *function;
  size_t detail; /* A unit's trained functions, or a counter's index.  */
};

static int
hottest_first (const void *left, const void *right)
{
  return COMPARE (((const struct ranked *)right)->count, ((const struct ranked *)left)->count);
}

enum ranking
{
  UNITS,
  FUNCTIONS,
  COUNTERS
};

/* Counters below LEAST cannot make the list.  */
static GArray *
rank (const struct sums *sums, enum ranking ranking, uint64_t least)
{
  GArray *items = g_array_new (false, false, sizeof (struct ranked));
  for (EACH_ELEMENT (struct trained_function, function, sums->trained))
    {
      struct ranked *last
          = items->len ? &g_array_index (items, struct ranked, items->len - 1) : NULL;
      const struct cp_vector *arcs = cp_function_vector (function->counts, CP_ARCS);
      if (ranking == UNITS && last && last->function->build == function->build)
        *last = (struct ranked){ last->count + function->total, function, last->detail + 1 };
      else if (ranking != COUNTERS)
        g_array_append_vals (items, &(struct ranked){ function->total, function, 1 }, 1);
      else
        for (size_t i = 0; arcs && i < arcs->length; i++)
          if (arcs->values[i] >= least)
            g_array_append_vals (items, &(struct ranked){ arcs->values[i], function, i }, 1);
    }
  g_array_sort (items, hottest_first);
  return g_array_set_size (items, MIN (items->len, options.top));
}

static void
report_hottest (json_object *list, const struct sums *sums, enum ranking ranking, uint64_t least)
{
  g_autoptr (GArray) items = rank (sums, ranking, least);
  for (EACH_ELEMENT (struct ranked, item, items))
    {
      const struct trained_function *function = item->function;
      json_object *row = report_row (list);
      report_count (row, ranking == COUNTERS ? "count" : "total", narrow_count (item->count));
      report_share (row, "share", item->count, sums->total);
      if (ranking == COUNTERS)
        report_count (row, "arc", item->detail);
      if (ranking != UNITS)
        report_function (row, function->build, function->counts->index, function->ident);
      else
        {
          report_text (row, "unit", function->build->name);
          report_training (row, item->detail, functions_in_scope (&function->build->descriptor));
        }
    }
}

static void
report_working_set (json_object *list, const struct sums *sums, const GArray *sorted)
{
  static const uint32_t per_million[]
      = { 500000, 600000, 700000, 800000, 900000, 950000, 990000, 999000, 999900 };
  for (size_t i = 0; sums->total > 0 && i < G_N_ELEMENTS (per_million); i++)
    {
      size_t size = working_set_size (sorted, sums->total, per_million[i]);
      json_object *row = report_row (list);
      report_share (row, "share", per_million[i], 1000000);
      report_count (row, "counters", size);
      report_count (row, "smallest_count", g_array_index (sorted, uint64_t, size - 1));
      report_share (row, "of_used_counters", size, sorted->len);
    }
}

static void
print_overview (json_object *report, struct run_summary summary)
{
  g_autofree char *runs = describe_runs (summary);
  printf (
      "%s\n%s of %s functions trained (%.2f%%) in %s unit%s\narc counters used: %s, totalling %s\n",
      runs, report_get (report, "trained"), report_get (report, "functions"),
      100 * json_object_get_double (json_object_object_get (report, "trained_share")),
      report_get (report, "units"),
      plural (json_object_get_uint64 (json_object_object_get (report, "units"))),
      report_get (report, "used_counters"), report_get (report, "total"));
  print_table (report, "labels", "Labels", "runs oldest newest label");
  print_table (report, "modules", "Modules", "runs units functions trained trained_share module");
  print_table (report, "hottest_units", "Hottest units", "total share functions trained unit");
  print_table (report, "hottest_functions", "Hottest functions", "total share function place");
  print_table (report, "hottest_counters", "Hottest counters", "count share arc function place");
  print_table (report, "working_set", "Working set",
               "share counters smallest_count of_used_counters #of_used_counters");
}

static void
show_overview (struct cp_profile *profile)
{
  keep_files_in_scope (profile, true);
  g_autoptr (sums_t) sums = sums_new (profile);
  g_autoptr (json_object) report = json_object_new_object ();
  g_autoptr (GArray) sorted = sorted_arc_counts (sums);
  uint64_t units = 0, functions = 0,
           least
           = sorted->len ? g_array_index (sorted, uint64_t, MIN (options.top, sorted->len) - 1) : 1;
  for (EACH (struct build, build, sums->builds->all))
    {
      uint32_t own = functions_in_scope (&build->descriptor);
      units += own > 0 || scope.files->len == 0;
      functions += own;
    }

  struct run_summary summary = summarise_runs (profile);
  report_sources (report);
  report_runs (report, summary);
  report_count (report, "units", units);
  report_training (report, sums->trained->len, functions);
  report_count (report, "used_counters", sorted->len);
  report_count (report, "total", narrow_count (sums->total));
  report_labels (report_list (report, "labels"), profile);
  report_modules (report_list (report, "modules"), profile);
  report_hottest (report_list (report, "hottest_units"), sums, UNITS, 0);
  report_hottest (report_list (report, "hottest_functions"), sums, FUNCTIONS, 0);
  report_hottest (report_list (report, "hottest_counters"), sums, COUNTERS, least);
  report_working_set (report_list (report, "working_set"), sums, sorted);
  report_limit (report, "labels", options.json ? list_limit () : options.top);
  report_limit (report, "modules", options.json ? list_limit () : options.top);
  report_limit (report, "working_set", list_limit ());
  report_all_several_builds (report, sums->builds, "showing each");
  if (options.json)
    print_json (report);
  else
    print_overview (report, summary);
}

static int
run (void)
{
  struct cp_profile *profile
      = load_arguments ((struct loader){ .keep_labels = true, .defers_counts = true });
  keep_modules_in_scope (profile);
  load_names (profile);
  if (function_pattern)
    show_functions (profile, function_pattern);
  else
    show_overview (profile);
  profile_free (profile);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "function", 'f', "NAME", 0,
          "Show the counters of the functions that NAME matches, and the labels that ran them", 0 },
        { 0 } };

const struct command show_command = {
  .name = "show",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "[INPUT...]",
            .doc = "Describe a profile, or one function in it.\n"
                   "Shows runs, labels and modules, the hottest code, and the working set: how few "
                   "counters make up most of all counts.\v"
                   "Examples:\n"
                   "  compactprof show --top 20 prof.bin\n"
                   "  compactprof show --function 'Parser::*' prof.bin" },
  .more_options = &scope_argp,
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_NAMES | OPTIONS_TOP | OPTIONS_JSON,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
