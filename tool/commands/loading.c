/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "failure.h"
#include "input/trees.h"
#include "options.h"
#include "output/output.h"

struct loader
configured_loader (struct loader loader)
{
  if (!loader.labels)
    loader.labels = options.labels;
  loader.skip_damaged = options.skip_damaged;
  loader.named_paths = options.arguments;
  if (!loader.history)
    loader.history = history_new ();
  loader.history->keep_all_runs = options.all_runs;
  return loader;
}

void
tell_set_aside (const struct history *history)
{
  if (!options.quiet)
    history_tell (history);
}

struct cp_profile *
load_paths (struct loader loader, char *const *paths, size_t count)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (history_t) own = loader.history ? NULL : (loader.history = history_new ());
  struct cp_profile *profile = read_inputs (configured_loader (loader), paths, count, &error);
  if (error)
    history_tell (loader.history);
  else if (own)
    tell_set_aside (own);
  if (own && own->met_unkept_runs && !own->has_other_inputs && !options.quiet)
    note ("the .gcda files hold runs of 'compactprof run' that the profile lacks; 'run -o FILE' "
          "keeps those");
  fail_on (error);
  return profile;
}

struct cp_profile *
load_arguments (struct loader loader)
{
  struct cp_profile *profile
      = load_paths (loader, (char **)options.arguments->pdata, options.arguments->len);
  unify_tree_names (&profile, 1);
  return profile;
}

void
claim_output (const char *path)
{
  g_autoptr (GError) error = NULL;
  output_claim (path, &error);
  fail_on (error);
}

void
write_output (struct cp_profile *profile)
{
  g_autoptr (GError) error = NULL;
  output_profile (profile, &error);
  fail_on (error);
}

void
write_text (const char *path, const void *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  output_bytes (path, data, size, &error);
  fail_on (error);
}

void
output_summary (const struct cp_profile *profile, json_object *report, size_t adjusted)
{
  struct run_summary summary = summarise_runs (profile);
  if (options.json)
    {
      report_text (report, "output", options.output);
      report_count (report, "units", profile->units.count);
      report_runs (report, summary);
      report_count (report, "adjusted_functions", adjusted);
      print_json (report);
    }
  else if (!options.quiet)
    {
      g_autofree char *path = printable (options.output), *runs = describe_runs (summary),
                      *repairs = describe_adjusted (adjusted);
      fprintf (g_str_equal (path, "/dev/stdout") ? stderr : stdout, "wrote %s: %zu unit%s, %s%s\n",
               path, profile->units.count, plural (profile->units.count), runs, repairs);
    }
}
