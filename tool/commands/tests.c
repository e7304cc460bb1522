/* compactprof tests.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "coverage/reach.h"
#include "input/names.h"
#include "inspection.h"
#include "model/decoding.h"
#include "output/test-list.h"
#include "sources.h"

enum
{
  KEY_LINE = FIRST_OWN_KEY,
  KEY_FUNCTION,
  KEY_ONLY_LINES
};

struct asked_lines
{
  char *file;
  struct line_range range;
};

static GArray *asked_lines;
static GPtrArray *asked_functions;
static enum test_list_format format;
static bool only_lines;

static void
parse_lines (const struct argp_state *state, const char *text)
{
  const char *colon = strrchr (text, ':');
  g_auto (GStrv) ends = g_strsplit (colon ? colon + 1 : "", "-", 2);
  guint64 first = 0, last = 0;
  if (!ends[0] || colon == text
      || !g_ascii_string_to_unsigned (ends[0], 10, 1, G_MAXUINT32, &first, NULL)
      || !g_ascii_string_to_unsigned (ends[1] ?: ends[0], 10, first, G_MAXUINT32, &last, NULL))
    argp_error (state, "--line takes FILE:N or FILE:N-M, not '%s'", text);
  struct asked_lines lines = { g_strndup (text, colon - text), { first, last } };
  g_array_append_val (asked_lines, lines);
}

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  switch (key)
    {
    case ARGP_KEY_INIT:
      asked_lines = g_array_new (false, false, sizeof (struct asked_lines));
      asked_functions = g_ptr_array_new ();
      return 0;
    case KEY_LINE:
      parse_lines (state, argument);
      return 0;
    case KEY_FUNCTION:
      g_ptr_array_add (asked_functions, argument);
      return 0;
    case KEY_ONLY_LINES:
      only_lines = true;
      return 0;
    case 'f':
      format = parse_choice (state, "--format", argument, test_list_formats);
      return 0;
    case ARGP_KEY_END:
      if (asked_lines->len + asked_functions->len == 0 && !source_options.patch_path)
        argp_error (state, "say what the tests should reach: --line, --function or --diff");
      return 0;
    default:
      return ARGP_ERR_UNKNOWN;
    }
}

static GHashTable *
names_of_files (const struct patch *patch)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (EACH_ELEMENT (struct asked_lines, lines, asked_lines))
    g_hash_table_add (names, g_path_get_basename (lines->file));
  for (guint i = 0; patch && i < patch->files->len; i++)
    for (enum side side = OLD; side <= NEW; side++)
      g_hash_table_add (names,
                        g_path_get_basename (
                            g_array_index (patch->files, struct patch_file, i).names[side] ?: ""));
  return names;
}

static struct inquiry *
ask_questions (GArray *units, const struct patch *patch)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) names = names_of_files (patch);
  /* Functions go by the names in the profile, and need no .gcno file.  */
  if (g_hash_table_size (names) == 0)
    g_array_set_size (units, 0);
  source_options.rules.with_system_headers = true;
  struct inquiry *inquiry
      = inquiry_new (units, names, &source_options.rules, source_options.skips_unusable, &error);
  fail_on (error);
  for (EACH_ELEMENT (struct asked_lines, lines, asked_lines))
    if (!ask_about_lines (inquiry, lines->file, lines->range, &error))
      fail_on (error);
  if (patch && !ask_about_patch (inquiry, patch, only_lines, &error))
    fail_on (error);
  return inquiry;
}

struct search
{
  struct inquiry *inquiry;
  bool *is_matched; /* For each of the asked functions.  */
  struct cp_pool pool;
  struct cp_table found; /* A set of signatures and positions.  */
};

static bool
is_needed (const struct cp_descriptor *, uint64_t signature, uint32_t index,
           const struct cp_function_shape *shape, void *data)
{
  struct search *search = data;
  bool is_asked = false;
  for (guint i = 0; i < asked_functions->len; i++)
    if (function_matches (asked_functions->pdata[i], signature, index, shape->ident))
      is_asked = search->is_matched[i]
          = cp_table_get (&search->found, &search->pool, signature, index, KEY_ONLY);
  return is_asked || inquiry_needs (search->inquiry, signature, shape->ident);
}

static label_set *
labels_of_functions (const struct search *search, const struct builds *builds,
                     const struct labels *labels)
{
  for (guint i = 0; i < asked_functions->len; i++)
    if (!search->is_matched[i])
      fail ("give a name, a pattern such as '*parse*', or an ident",
            "no instrumented function matches '%s'", (char *)asked_functions->pdata[i]);
  g_autofree bool *flags = g_new0 (bool, labels->names->len);
  for (EACH (struct build, build, builds->all))
    for (EACH_ELEMENT (struct part, part, build->parts))
      if (cp_table_find (&search->found, build->signature, part->function->index))
        flags[label_of_group (labels, part->group)] = true;
  return label_set_of_flags (flags, labels->names->len);
}

static int
run (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (patch_t) patch = load_patch ();
  /* A test that was not run again after an edit still reaches what it did.  */
  struct cp_profile *profile
      = load_current_runs ((struct loader){ .keep_labels = true, .defers_counts = true }, true);
  g_autoptr (labels_t) labels = labels_new (profile);
  if (labels->names->len == 1)
    fail ("set COMPACTPROF_LABEL for each test, or call compactprof_label", "no run has a label");
  if (asked_functions->len > 0)
    load_names (profile);
  struct builds *outlines = place_builds (profile);
  g_autoptr (GArray) units = units_new (outlines);
  g_autoptr (inquiry_t) inquiry = ask_questions (units, patch);

  g_autofree bool *is_matched = g_new0 (bool, asked_functions->len);
  struct search search = { .inquiry = inquiry, .is_matched = is_matched };
  decode_counts (profile, is_needed, &search, false, &error);
  fail_on (error);
  struct builds *builds = place_builds (profile);
  answer_questions (inquiry, profile, builds, labels);
  g_autoptr (label_set) of_functions = labels_of_functions (&search, builds, labels);
  if (asked_functions->len > 0 && !of_functions && !options.quiet)
    note ("no test reaches '%s'", (char *)asked_functions->pdata[0]);

  const struct test_list list = { inquiry->questions, of_functions, labels };
  if (options.json)
    print_test_list_json (&list);
  else
    print_test_list (&list, format, &error);
  fail_on (error);
  if (!options.json && !options.quiet)
    explain_test_list (&list);
  cp_pool_release (&search.pool);
  builds_free (builds);
  builds_free (outlines);
  profile_free (profile);
  return STATUS_OK;
}

static const struct argp_option own_options[]
    = { { "line", KEY_LINE, "FILE:N[-M]", 0, "The tests that ran these lines (repeatable)", 0 },
        { "function", KEY_FUNCTION, "NAME", 0,
          "The tests that ran a function that NAME matches (repeatable)", 0 },
        { "only-lines", KEY_ONLY_LINES, NULL, 0,
          "With --diff, leave out the tests that a change can affect from afar, as a macro's or a "
          "table's does",
          0 },
        { "format", 'f', "FORMAT", 0,
          "lines (default); or one argument for 'ctest -R' or --gtest_filter: ctest, gtest", 0 },
        { 0 } };

const struct command tests_command = {
  .name = "tests",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "[INPUT...]",
      .doc = "List the tests that reach a line, a function or a change.\n"
             "Prints the labels of their runs, one to a line.  The runs may be from before or "
             "after the patch.  Changed lines that no test reaches are named on standard "
             "error.\v"
             "Examples:\n"
             "  compactprof tests --line src/parse.c:120 build\n"
             "  ctest -R \"$(git diff | compactprof tests --diff - -f ctest)\"" },
  .more_options = &source_argp,
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_NAMES | OPTIONS_SUMMARY,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
