/* compactprof overlap.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "comparison.h"
#include "input/names.h"
#include "inspection.h"
#include <math.h>

constexpr int DEFAULT_HOT_PERCENT = 99;

enum
{
  KEY_HOT = FIRST_OWN_KEY
};

static long double hot_percent;

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  if (key != KEY_HOT)
    return ARGP_ERR_UNKNOWN;
  hot_percent = argument ? parse_factor (state, "--hot", argument) : DEFAULT_HOT_PERCENT;
  if (hot_percent > 100)
    argp_error (state, "--hot takes a percentage up to 100, not '%s'", argument);
  return 0;
}

/* A function that ran in either profile.  */
struct pairing
{
  const struct trained_function *function;
  const struct cp_vector *arcs[2];
};

struct counters
{
  GArray *pairings;  /* A unit's are neighbours.  */
  uint64_t least[2]; /* A counter takes part if it reaches this in either profile.  */
};

static int
by_unit (const void *left, const void *right)
{
  const struct build *a = ((const struct pairing *)left)->function->build,
                     *b = ((const struct pairing *)right)->function->build;
  return COMPARE (a->name_hash, b->name_hash) ?: COMPARE (a->signature, b->signature);
}

static uint64_t
least_hot_count (const struct sums *sums)
{
  if (!hot_percent)
    return 1;
  g_autoptr (GArray) sorted = sorted_arc_counts (sums);
  size_t size = working_set_size (sorted, sums->total, ceill (hot_percent * 10000 - 1e-6L) ?: 1);
  return g_array_index (sorted, uint64_t, size - 1);
}

static struct counters
pair_counters (const struct comparison *comparison)
{
  struct counters counters = { .pairings = g_array_new (false, false, sizeof (struct pairing)) };
  for (size_t side = 0; side < 2; side++)
    {
      if (comparison->sums[side]->total == 0)
        fail (NULL, "%s: has no arc count to compare", (char *)options.arguments->pdata[side]);
      counters.least[side] = least_hot_count (comparison->sums[side]);
      for (EACH_ELEMENT (struct trained_function, function, comparison->sums[side]->trained))
        {
          const struct cp_function *other
              = counterpart (comparison->sums[!side], function->build, function->counts->index);
          struct pairing pairing = { .function = function };
          pairing.arcs[side] = cp_function_vector (function->counts, CP_ARCS);
          pairing.arcs[!side] = cp_function_vector (other, CP_ARCS);
          if (side == 0 || !function_ran (other))
            g_array_append_val (counters.pairings, pairing);
        }
    }
  g_array_sort (counters.pairings, by_unit);
  return counters;
}

/* Sums over the counters of some functions.  */
struct score
{
  const struct pairing *first, *end;
  long double totals[2];
  long double smaller;    /* Of each counter's two shares.  */
  long double difference; /* What they take from the program's overlap.  */
};

/* Shares are taken of WHOLES.  */
static struct score
score (const struct counters *counters, const struct pairing *first, const struct pairing *end,
       const long double wholes[2])
{
  struct score result = { .first = first, .end = end };
  for (const struct pairing *pairing = first; pairing < end; pairing++)
    {
      size_t length = MAX (pairing->arcs[0] ? pairing->arcs[0]->length : 0,
                           pairing->arcs[1] ? pairing->arcs[1]->length : 0);
      for (size_t i = 0; i < length; i++)
        {
          uint64_t a = cp_vector_value (pairing->arcs[0], i),
                   b = cp_vector_value (pairing->arcs[1], i);
          if (a < counters->least[0] && b < counters->least[1])
            continue;
          long double share_a = a ? a / wholes[0] : 0, share_b = b ? b / wholes[1] : 0;
          result.totals[0] += a;
          result.totals[1] += b;
          result.smaller += MIN (share_a, share_b);
          result.difference += fabsl (share_a - share_b) / 2;
        }
    }
  return result;
}

static int
most_different_first (const void *left, const void *right)
{
  const struct score *a = left, *b = right;
  return COMPARE (b->difference, a->difference) ?: COMPARE (b->smaller, a->smaller);
}

static void
report_parts (json_object *list, const struct counters *counters, const struct score *program,
              bool units)
{
  g_autoptr (GArray) scores = g_array_new (false, false, sizeof (struct score));
  for (const struct pairing *first = program->first, *end; first < program->end; first = end)
    {
      for (end = first + 1; units && end < program->end && by_unit (first, end) == 0;)
        end++;
      struct score part = score (counters, first, end, program->totals);
      if (part.totals[0] + part.totals[1] > 0)
        g_array_append_val (scores, part);
    }
  g_array_sort (scores, most_different_first);
  g_array_set_size (scores, MIN (scores->len, options.top));
  for (EACH_ELEMENT (struct score, part, scores))
    {
      const struct trained_function *function = part->first->function;
      json_object *row = report_row (list);
      if (units)
        report_text (row, "unit", function->build->name);
      else
        report_function (row, function->build, function->counts->index, function->ident);
      report_share (row, "overlap", score (counters, part->first, part->end, part->totals).smaller,
                    1);
      report_share (row, "difference", part->difference, 1);
      report_share (row, "share_a", part->totals[0], program->totals[0]);
      report_share (row, "share_b", part->totals[1], program->totals[1]);
    }
}

static int
run (void)
{
  g_autoptr (json_object) report = json_object_new_object ();
  g_auto (comparison_t) comparison = compare_arguments (report, (const bool[]){ true, true });
  struct counters counters = pair_counters (&comparison);

  const struct pairing *first = (void *)counters.pairings->data,
                       *end = first + counters.pairings->len;
  struct score program = score (&counters, first, end, (const long double[]){ 1, 1 });
  program.smaller = score (&counters, first, end, program.totals).smaller;
  report_share (report, "overlap", program.smaller, 1);
  report_parts (report_list (report, "units"), &counters, &program, true);
  report_parts (report_list (report, "functions"), &counters, &program, false);
  g_array_unref (counters.pairings);
  if (options.json)
    print_json (report);
  else
    {
      printf ("overlap %.6Lf%s\n", program.smaller, hot_percent ? " in hot code" : "");
      print_table (report, "units", "Units that differ most",
                   "difference overlap share_a share_b unit");
      print_table (report, "functions", "Functions that differ most",
                   "difference overlap share_a share_b function place");
    }
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "hot", KEY_HOT, "PERCENT", OPTION_ARG_OPTIONAL,
          "Compare only the counters that make up PERCENT of either profile (default " G_STRINGIFY (
              DEFAULT_HOT_PERCENT) ")",
          0 },
        { 0 } };

const struct command overlap_command = {
  .name = "overlap",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "A B",
      .doc = "Measure how alike two profiles are, from 0 to 1.\n"
             "The score is the sum over arc counters of the smaller of their shares in A and B.\v"
             "Examples:\n"
             "  compactprof overlap training.bin production.bin\n"
             "  compactprof overlap --hot -l browse -L video prof.bin prof.bin" },
  .more_options = &scope_argp,
  .shared_options = OPTIONS_INPUT | OPTIONS_PAIR | OPTIONS_NAMES | OPTIONS_TOP | OPTIONS_JSON,
  .min_arguments = 2,
  .max_arguments = 2,
  .run = run,
};
