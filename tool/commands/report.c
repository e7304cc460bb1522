/* compactprof report.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "inspection.h"
#include "model/table.h"
#include "output/cobertura.h"
#include "output/coverage-json.h"
#include "output/coverage-text.h"
#include "output/hot-code.h"
#include "output/html.h"
#include "output/lcov.h"
#include "sources.h"
#include <unistd.h>

constexpr int HOT_ROWS = 30;
#define DEFAULT_PAGE "coverage.html"
constexpr int MILLION = 1000000;

enum format
{
  FORMAT_TEXT,
  FORMAT_LCOV,
  FORMAT_COBERTURA,
  FORMAT_JSON,
  FORMAT_HTML
};

enum
{
  KEY_INCLUDE = FIRST_OWN_KEY,
  KEY_EXCLUDE,
  KEY_SYSTEM_HEADERS,
  KEY_NEVER_RUN,
  KEY_BY_LABEL,
  KEY_FAIL_UNDER
};

static enum format format;
static bool format_is_given, by_label;
static GPtrArray *includes, *excludes, *never_run;
static uint64_t least_per_million[MEASURE_COUNT];

static void
parse_threshold (const struct argp_state *state, const char *text)
{
  const char *equals = strchr (text, '='), *number = equals ? equals + 1 : text;
  g_autofree char *name = equals ? g_strndup (text, equals - text) : g_strdup ("lines");
  enum measure measure = parse_choice (state, "--fail-under", name, measure_names);
  char *end;
  double percent = g_ascii_strtod (number, &end);
  if (end == number || (*end && !g_str_equal (end, "%")) || !(percent >= 0 && percent <= 100))
    argp_error (state, "--fail-under takes a percentage from 0 to 100, not '%s'", number);
  least_per_million[measure] = percent * (MILLION / 100) + 0.5;
}

static enum format
format_of_name (const char *path)
{
  return g_str_has_suffix (path, ".info") || g_str_has_suffix (path, ".lcov") ? FORMAT_LCOV
         : g_str_has_suffix (path, ".xml")                                    ? FORMAT_COBERTURA
         : g_str_has_suffix (path, ".json")                                   ? FORMAT_JSON
         : g_str_has_suffix (path, ".html")                                   ? FORMAT_HTML
                                                                              : FORMAT_TEXT;
}

static void
settle_format (const struct argp_state *state)
{
  if (!format_is_given)
    format = options.json ? FORMAT_JSON : format_of_name (options.output ?: "");
  if (options.json && format != FORMAT_JSON)
    argp_error (state, "--json and --format exclude each other");
  if (by_label && format != FORMAT_LCOV)
    argp_error (state, "--by-label needs '--format lcov'");
}

static error_t
parse_option (int key, char *argument, struct argp_state *state)
{
  switch (key)
    {
    case ARGP_KEY_INIT:
      includes = g_ptr_array_new ();
      excludes = g_ptr_array_new ();
      never_run = g_ptr_array_new ();
      return 0;
    case 'f':
      format = parse_choice (
          state, "--format", argument,
          (const char *const[]){ "text", "lcov", "cobertura", "json", "html", NULL });
      format_is_given = true;
      return 0;
    case KEY_INCLUDE:
    case KEY_EXCLUDE:
    case KEY_NEVER_RUN:
      g_ptr_array_add (key == KEY_INCLUDE   ? includes
                       : key == KEY_EXCLUDE ? excludes
                                            : never_run,
                       argument);
      return 0;
    case KEY_SYSTEM_HEADERS:
      source_options.rules.with_system_headers = true;
      return 0;
    case KEY_BY_LABEL:
      by_label = true;
      return 0;
    case KEY_FAIL_UNDER:
      parse_threshold (state, argument);
      return 0;
    case ARGP_KEY_END:
      settle_format (state);
      return 0;
    default:
      return ARGP_ERR_UNKNOWN;
    }
}

static void
write_page (GString *text, const struct coverage *coverage, const struct cp_profile *profile)
{
  load_names (profile);
  g_autoptr (json_object) summary = json_object_new_object ();
  g_autoptr (sums_t) sums = sums_new (profile);
  report_runs (summary, summarise_runs (profile));
  report_hot_code (summary, sums, HOT_ROWS);
  write_html (text, coverage, summary);
}

static GString *
write_report (const struct coverage *coverage, const struct cp_profile *profile)
{
  GString *text = g_string_new (NULL);
  if (format == FORMAT_TEXT)
    write_coverage_text (text, coverage, options.output ? 0 : terminal_width ());
  else if (format == FORMAT_HTML)
    write_page (text, coverage, profile);
  else
    (format == FORMAT_LCOV   ? write_lcov
     : format == FORMAT_JSON ? write_coverage_json
                             : write_cobertura) (text, coverage);
  return text;
}

/* A new string, or null for standard output.  Like genhtml's, a page's -o may name a directory.  */
static char *
output_path (void)
{
  const char *path = options.output;
  if (g_strcmp0 (path, "-") == 0)
    return NULL;
  if (format != FORMAT_HTML)
    return g_strdup (path);
  if (!path)
    return isatty (STDOUT_FILENO) ? g_strdup (DEFAULT_PAGE) : NULL;
  bool is_file = g_file_test (path, G_FILE_TEST_EXISTS)
                     ? !g_file_test (path, G_FILE_TEST_IS_DIR)
                     : g_str_has_suffix (path, ".html") || g_str_has_suffix (path, ".htm");
  return is_file ? g_strdup (path) : g_build_filename (path, "index.html", NULL);
}

static void
print_summary (const char *path, const struct coverage *coverage)
{
  g_autofree char *name = printable (path);
  FILE *stream = g_str_equal (path, "/dev/stdout") ? stderr : stdout;
  fprintf (stream, "wrote %s: %u file%s", name, coverage->files->len,
           plural (coverage->files->len));
  for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
    {
      g_autofree char *total = describe_total (&coverage->totals, measure);
      if (coverage->totals.all[measure] > 0)
        fprintf (stream, ", %s %s", measure_names[measure], total);
    }
  fputc ('\n', stream);
}

static void
deliver (const GString *text, const struct coverage *coverage)
{
  g_autofree char *path = output_path ();
  if (!path)
    fwrite (text->str, 1, text->len, stdout);
  else
    write_text (path, text->str, text->len);
  if (path && !options.quiet)
    print_summary (path, coverage);
  if (coverage->adjusted > 0 && !options.quiet)
    note ("adjusted %zu function%s with inconsistent counts", coverage->adjusted,
          plural (coverage->adjusted));
}

/* A patch may well have nothing to cover.  For a whole program, that is a mistake in the set-up. */
static int
check_thresholds (const struct coverage *coverage)
{
  int status = STATUS_OK;
  const struct totals *totals = &coverage->totals;
  fflush (stdout);
  for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
    {
      g_autofree char *total = describe_total (totals, measure);
      uint64_t least = least_per_million[measure];
      if (totals->covered[measure] * MILLION < totals->all[measure] * least)
        report_error ("%s: %s is under %g%%", measure_names[measure], total,
                      least * 100.0 / MILLION);
      else if (least > 0 && totals->all[measure] == 0 && !coverage->is_of_patch
               && (measure == CONDITIONS || coverage->files->len == 0))
        report_error ("%s: there are none to measure", measure_names[measure]);
      else
        continue;
      status = STATUS_UNDER_THRESHOLD;
    }
  return status;
}

static int
run (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (patch_t) patch = load_patch ();
  struct cp_profile *profile = load_current_runs (
      (struct loader){ .keep_labels = by_label || format == FORMAT_HTML }, false);
  struct builds *builds = place_builds (profile);
  g_autoptr (labels_t) labels = labels_new (profile);
  g_autoptr (GArray) units = units_new (builds);
  for (EACH (char, directory, never_run))
    if (!units_add_directory (units, directory, &error))
      fail_on (error);

  const struct coverage_request request
      = { .sources = source_options.rules,
          .includes = includes,
          .excludes = excludes,
          .patch = patch,
          .labels = labels,
          .label_detail = by_label                 ? COUNTS_BY_LABEL
                          : labels->names->len > 1 ? LABELS_OF_LINES
                                                   : LABELS_IGNORED,
          .keeps_text = format == FORMAT_HTML,
          .skips_unusable = source_options.skips_unusable };
  g_autoptr (coverage_t) coverage = coverage_new (units, &request, &error);
  fail_on (error);
  g_autoptr (GString) text = write_report (coverage, profile);
  deliver (text, coverage);
  builds_free (builds);
  profile_free (profile);
  return check_thresholds (coverage);
}

static const struct argp_option own_options[]
    = { { "format", 'f', "FORMAT", 0,
          "text, lcov, cobertura, json or html (default: by OUT's suffix, or text)", 0 },
        { "include", KEY_INCLUDE, "GLOB", 0, "Report only on matching files (repeatable)", 0 },
        { "exclude", KEY_EXCLUDE, "GLOB", 0, "Leave out matching files (repeatable)", 0 },
        { "system-headers", KEY_SYSTEM_HEADERS, NULL, 0, "Report on system headers too", 0 },
        { "never-run", KEY_NEVER_RUN, "DIR", 0,
          "Add the units below DIR that are in no program that ran (repeatable)", 0 },
        { "by-label", KEY_BY_LABEL, NULL, 0, "Write an lcov TN: section for each label", 0 },
        { "fail-under", KEY_FAIL_UNDER, "[MEASURE=]PERCENT", 0,
          "End with status 4 if less is covered of lines (default), branches, functions or "
          "conditions (repeatable)",
          0 },
        { 0 } };

const struct command report_command = {
  .name = "report",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "[INPUT...]",
            .doc = "Report the coverage of source lines, branches and functions.\n"
                   "Reads profiles and the .gcno files of a --coverage build.  It needs neither "
                   "gcov nor .gcda files.\v"
                   "Examples:\n"
                   "  compactprof report --exclude tests --fail-under 80 build\n"
                   "  compactprof report -o coverage.html build\n"
                   "  git diff main | compactprof report --diff - build" },
  .more_options = &source_argp,
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_OUTPUT | OPTIONS_SUMMARY,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
