/* compactprof merge.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "options.h"
#include "flow/transform.h"
#include "input/trees.h"
#include <stdlib.h>

enum
{
  KEY_PRUNE = FIRST_OWN_KEY
};

struct input
{
  const char *path;
  long double weight;
};

static GArray *weights; /* Of long double.  */
static bool prune;

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  if (key == KEY_PRUNE)
    prune = true;
  else if (key == 'w')
    {
      g_auto (GStrv) texts = g_strsplit (argument, ",", -1);
      weights = weights ?: g_array_new (false, false, sizeof (long double));
      for (char **text = texts; *text; text++)
        g_array_append_vals (weights, &(long double){ parse_factor (state, "--weights", *text) },
                             1);
    }
  else if (key == ARGP_KEY_END && weights && weights->len != options.arguments->len)
    argp_error (state, "%u weight%s for %u input%s", weights->len, plural (weights->len),
                options.arguments->len, plural (options.arguments->len));
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

static int
by_path (const void *left, const void *right)
{
  const struct input *a = left, *b = right;
  return strcmp (a->path, b->path) ?: COMPARE (a->weight, b->weight);
}

/* Sorted, since a site with very many values depends on the order in which it meets them.  */
static struct input *
sorted_inputs (void)
{
  struct input *inputs = g_new (struct input, options.arguments->len);
  for (guint i = 0; i < options.arguments->len; i++)
    inputs[i] = (struct input){ options.arguments->pdata[i],
                                weights ? g_array_index (weights, long double, i) : 1 };
  qsort (inputs, options.arguments->len, sizeof *inputs, by_path);
  return inputs;
}

static struct cp_profile *
sum_inputs (size_t *adjusted)
{
  g_autofree struct input *inputs = sorted_inputs ();
  struct loader whole = configured_loader ((struct loader){ .keep_labels = true }),
                fraction = whole;
  g_autoptr (GError) error = NULL;
  struct cp_profile *scaled = profile_new ();
  for (guint i = 0; i < options.arguments->len; i++)
    {
      uint64_t weight = whole_weight (inputs[i].weight);
      loader_forget_files (&whole);
      loader_add (weight ? &whole : &fraction, inputs[i].path, weight ?: 1, &error);
      fail_on (error);
      if (!weight)
        {
          struct cp_profile *part = loader_take (&fraction, &error);
          fail_on (error);
          *adjusted += add_scaled (scaled, part, inputs[i].weight);
          profile_free (part);
        }
      progress ("reading inputs", i + 1, options.arguments->len);
    }
  struct cp_profile *sum = whole.profile ? loader_take (&whole, &error) : profile_new ();
  fail_on (error);
  tell_set_aside (whole.history);
  history_free (whole.history);
  whole.selected_runs += fraction.selected_runs;
  loader_check_selection (&whole, &error);
  fail_on (error);
  profile_add (sum, scaled, 1, NULL, NULL);
  profile_free (scaled);
  unify_tree_names (&sum, 1);
  return sum;
}

static const char *
keep_if_newest (const struct cp_descriptor *descriptor, const char *name, void *newest)
{
  g_autofree char *plain = plain_name (name);
  return cp_table_find (newest, descriptor_signature (descriptor), string_hash (plain)) ? name
                                                                                        : NULL;
}

static int
run (void)
{
  claim_output (options.output);
  size_t adjusted = 0;
  struct cp_profile *sum = sum_inputs (&adjusted);
  g_autoptr (json_object) report = json_object_new_object ();
  struct builds *builds = builds_new (sum, NULL);
  report_all_several_builds (report, builds,
                             prune ? "keeping the newest"
                                   : "keeping them apart ('--prune' keeps the newest)");
  if (prune)
    {
      struct cp_table newest = { 0 };
      for (EACH (struct build, build, builds->newest))
        cp_table_get (&newest, &builds->pool, build->signature, build->name_hash, KEY_ONLY);
      profile_rewrite (&sum, keep_if_newest, &newest);
    }
  builds_free (builds);
  write_output (sum);
  output_summary (sum, report, adjusted);
  profile_free (sum);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "weights", 'w', "W1,W2,...", 0, "Count each input that many times: 3, 0.25 or 1/3", 0 },
        { "prune", KEY_PRUNE, NULL, 0, "Drop builds of a unit that newer runs replaced", 0 },
        { 0 } };

const struct command merge_command = {
  .name = "merge",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "-o OUT INPUT...",
            .doc = "Add profiles together.\n"
                   "An INPUT is a profile, a directory of them or a tree of .gcda files.  OUT may "
                   "be one of the inputs.\v"
                   "Examples:\n"
                   "  compactprof merge -o all.bin machines/\n"
                   "  compactprof merge -o mix.bin -w 3,0.5 browse.bin video.bin\n"
                   "  find . -name '*.bin' | compactprof merge -o ../all.bin -T -" },
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_NEED_OUTPUT | OPTIONS_SUMMARY,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
