/* compactprof convert.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "loading.h"
#include "options.h"
#include "output/conversion-memos.h"
#include "support/clock.h"
#include "support/staging.h"

constexpr int MOST_ERRORS = 10;
constexpr int MOST_MARKS = 8;

static enum existing_counts existing;
static bool dry_run;

static error_t
parse_option (int key, char *, struct argp_state *state)
{
  switch (key)
    {
    case 'a':
    case 'f':
      if (existing == (key == 'a' ? EXISTING_REPLACE : EXISTING_ADD))
        argp_error (state, "--add and --force exclude each other");
      existing = key == 'a' ? EXISTING_ADD : EXISTING_REPLACE;
      return 0;
    case 'n':
      dry_run = true;
      return 0;
    default:
      return ARGP_ERR_UNKNOWN;
    }
}

/* One reading of the inputs.  */
struct attempt
{
  struct history *history;
  struct cp_profile *profile;
  struct conversion *conversion;
};

static void
attempt_clear (struct attempt *attempt)
{
  g_clear_pointer (&attempt->conversion, conversion_free);
  g_clear_pointer (&attempt->profile, profile_free);
  g_clear_pointer (&attempt->history, history_free);
}

/* Whether the files will hold all the runs that count, where libgcov would have them.  */
static bool
is_in_place (const struct placement *placement)
{
  return !placement_moves_files (placement) && options.labels->len == 0 && !options.all_runs;
}

static void
read_and_plan (struct attempt *attempt, const struct placement *placement, uint64_t until)
{
  mute_warnings (attempt->history); /* The first reading has given them.  */
  attempt_clear (attempt);
  sources = (struct sources){ 0 };
  struct history *history = attempt->history = history_new ();
  history->judge_edits_anywhere = true;
  history->skip_converted = existing == EXISTING_ADD && is_in_place (placement);
  history->until = until;
  /* Converting .gcda files onto themselves would pass for success where nothing was trained.  */
  bool moves = options.output_directory || options.prefix_maps->len;
  attempt->profile = load_arguments ((struct loader){
      .directory_use = moves ? PROFILES_ELSE_GCDA : PROFILES_ONLY, .history = history });
  attempt->conversion = conversion_plan (attempt->profile, placement, history->edited);
  mute_warnings (false);
}

/* Only the inputs say which directories to lock, so they are read again if they changed before the
   locks were had.  Returns the moment at which the conversion takes place.  */
static uint64_t
plan_under_locks (struct attempt *attempt, const struct placement *placement,
                  struct ledgers *ledgers)
{
  read_and_plan (attempt, placement, 0);
  for (uint64_t time = 0, marks = 0; !dry_run; marks++)
    {
      g_autoptr (GHashTable) directories = conversion_directories (attempt->conversion);
      /* Several profiles are marked one by one, and a run may reach one in between.  */
      const struct history *history = attempt->history;
      bool was_overtaken = history->home_files->len > 1 && history->latest_run >= time
                           && is_in_place (placement) && marks < MOST_MARKS;
      if (time && !was_overtaken && ledgers_cover (ledgers, directories))
        return time;
      ledgers_lock (ledgers, directories, true);
      time = time_now ();
      bool changed = is_in_place (placement) ? note_conversion_start (history, &time)
                                             : home_files_changed (history);
      /* A reading up to an earlier mark has left runs out.  */
      if (changed || history->until)
        read_and_plan (attempt, placement, time);
    }
  return 0;
}

static bool
write_files (const struct attempt *attempt, const struct placement *placement,
             struct ledgers *ledgers, uint64_t time)
{
  const struct history *history = attempt->history;
  struct conversion *conversion = attempt->conversion;
  bool takes_notes = is_in_place (placement) && !dry_run;
  conversion->existing = existing;
  conversion->dry_run = dry_run;
  conversion->keeps_ledgers = !dry_run && !options.output_directory;
  conversion->has_only_kept_runs = !history->has_other_inputs && history->home_files->len > 0;
  conversion->has_unkept_runs = existing == EXISTING_ADD && history->has_other_inputs;
  conversion->is_provisional = sources.running > 0 && conversion->has_only_kept_runs;
  conversion->time = conversion->batch = time;

  staging_begin ();
  if (takes_notes)
    note_forgotten (history, time);
  bool written = conversion_write (conversion, ledgers);
  if (written && takes_notes)
    note_conversion_end (history, conversion);
  g_autoptr (GHashTable) directories = conversion_directories (conversion);
  const char *hub
      = written && conversion->keeps_ledgers ? ledgers_choose_hub (ledgers, directories) : NULL;
  if (hub)
    ledgers_link (ledgers, directories, hub);
  ledgers_unlock (ledgers);
  staging_end ();
  return written;
}

static void
report_builds (const struct conversion *conversion, json_object *report)
{
  json_object *list = report_list (report, "several_builds");
  for (guint i = 0; i < conversion->targets->len; i++)
    {
      const struct build *newest = conversion->builds->newest->pdata[i];
      if (newest->older)
        report_several_builds (list, newest,
                               g_array_index (conversion->targets, struct target, i).fits_notes
                                   ? "using the one that matches the .gcno file"
                                   : "using the newest");
    }
}

static int
report_problems (const struct conversion *conversion, bool written)
{
  size_t problems = 0, refusals = 0;
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    {
      if (target->problem && ++problems <= MOST_ERRORS)
        report_error ("%s: %s", target->build->name, target->problem);
      refusals += target->would_lose_counts;
    }
  if (problems == 0)
    return STATUS_OK;
  if (problems > MOST_ERRORS)
    note ("and so on for %zu more files", problems - MOST_ERRORS);
  if (!written)
    note ("nothing was written; use '--add' to add the inputs to those counts, or '--force' to "
          "replace them");
  else
    note ("%s; '--output-dir' and '--prefix-map' choose another place",
          dry_run || problems == conversion->targets->len ? "nothing was written"
                                                          : "the other files were written");
  return refusals == problems ? STATUS_WOULD_LOSE_COUNTS : STATUS_FAILED;
}

static void
print_summary (const struct attempt *attempt, json_object *report)
{
  const GArray *targets = attempt->conversion->targets;
  struct run_summary summary = summarise_runs (attempt->profile);
  size_t adjusted = 0;
  for (EACH_ELEMENT (struct target, target, targets))
    adjusted += target->adjusted;
  if (options.json)
    {
      report_flag (report, "dry_run", dry_run);
      report_sources (report);
      report_runs (report, summary);
      report_count (report, "adjusted_functions", adjusted);
      json_object *files = report_list (report, "files");
      for (EACH_ELEMENT (struct target, target, targets))
        json_object_array_add (files, report_string (target->build->name));
      print_json (report);
    }
  else if (!options.quiet)
    {
      g_autofree char *runs = describe_runs (summary), *repairs = describe_adjusted (adjusted);
      /* A merged copy beside its sources would otherwise count again unnoticed.  */
      g_autofree char *profiles
          = sources.profiles > 1 ? g_strdup_printf ("%zu profiles with ", sources.profiles) : NULL;
      if (attempt->history->skipped_converted)
        note ("left out the runs that the .gcda files hold already");
      printf ("%s %u .gcda file%s from %s%s%s\n", dry_run ? "would write" : "wrote", targets->len,
              plural (targets->len), profiles ?: "", runs, repairs);
    }
}

static int
run (void)
{
  struct placement placement
      = { .prefix_maps = options.prefix_maps, .output_directory = options.output_directory };
  placement_read_environment (&placement);
  g_autoptr (ledgers_t) ledgers = ledgers_new ();
  struct attempt attempt = { 0 };
  uint64_t time = plan_under_locks (&attempt, &placement, ledgers);
  tell_set_aside (attempt.history);
  bool written = write_files (&attempt, &placement, ledgers, time);

  g_autoptr (json_object) report = json_object_new_object ();
  report_builds (attempt.conversion, report);
  int status = report_problems (attempt.conversion, written);
  if (status == STATUS_OK)
    print_summary (&attempt, report);
  attempt_clear (&attempt);
  return status;
}

static const struct argp_option own_options[]
    = { { "add", 'a', NULL, 0, "Add to the counts in existing .gcda files", 0 },
        { "force", 'f', NULL, 0, "Replace .gcda files even if counts are lost", 0 },
        { "dry-run", 'n', NULL, 0, "Check everything and write nothing", 0 },
        { 0 } };

const struct command convert_command = {
  .name = "convert",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "[INPUT...]",
      .doc
      = "Write the .gcda files for -fprofile-use and gcov.\n"
        "An INPUT is a profile, a directory to search for them (default .), or an instrumented "
        "binary, whose units get files even if they never ran.  All inputs are summed.\v"
        "Examples:\n"
        "  compactprof convert prof.bin\n"
        "  compactprof convert build build/never-run\n"
        "  compactprof convert --prefix-map /ci/build=$PWD/build profiles/" },
  .shared_options = OPTIONS_INPUT | OPTIONS_LIST | OPTIONS_PLACE | OPTIONS_SUMMARY,
  .max_arguments = ANY_NUMBER,
  .run = run,
};
