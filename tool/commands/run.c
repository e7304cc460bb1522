/* compactprof run.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "abi/workflow.h"
#include "options.h"
#include "output/output.h"
#include "supervisor.h"
#include "support/clock.h"
#include <stdlib.h>
#include <sys/stat.h>

constexpr int MOST_WARNINGS = 10;

enum
{
  KEY_EAGER = FIRST_OWN_KEY
};

static bool add, eager;
static const char *label;

static error_t
parse_option (int key, char *argument, struct argp_state *)
{
  if (key == 'a')
    add = true;
  else if (key == 'l')
    label = argument;
  else if (key == KEY_EAGER)
    eager = true;
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

/* Programs whose environment was cleared have not seen the label.  */
static void
name_runs (struct cp_profile *profile)
{
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (label && !group->run.label.size)
      group->run.label = cp_text (label);
}

static bool
save (const struct delivery *delivery, const char *path)
{
  g_autoptr (GError) error = NULL;
  struct cp_profile *named = profile_new ();
  name_runs (delivery->total);
  profile_add (named, delivery->total, 1, NULL, NULL);
  if (!output_claim (path, &error) || !output_profile (named, &error))
    print_error (error);
  output_release ();
  profile_free (named);
  return !error;
}

/* A program that has both another user and a cleared environment cannot find the tool.  */
static void
warn_of_stray_runs (const struct delivery *delivery)
{
  g_autoptr (GHashTable) tried = path_set_new ();
  g_autoptr (GPtrArray) directories = path_set_list (delivery->entered);
  g_autofree char *here = g_get_current_dir ();
  g_ptr_array_add (directories, here);
  for (EACH (char, start, directories))
    for (g_autofree char *directory = g_strdup (start); path_set_add (tried, directory);)
      {
        g_autofree char *below = directory,
                        *profile = g_build_filename (directory, CP_DEFAULT_PROFILE, NULL);
        struct stat status;
        if (stat (profile, &status) == 0 && nanoseconds (status.st_mtim) > delivery->start.file_time
            && g_strcmp0 (options.output, profile) != 0)
          warning ("%s: got runs meanwhile, which are not in the .gcda files; "
                   "'compactprof convert --add' on it adds them",
                   profile);
        directory = g_path_get_dirname (below);
      }
}

static void
tell_problems (const struct delivery *delivery)
{
  g_autoptr (GPtrArray) paths = path_set_list (delivery->problems);
  for (guint i = 0; i < MIN (paths->len, MOST_WARNINGS); i++)
    warning ("%s: %s", (char *)paths->pdata[i],
             (char *)g_hash_table_lookup (delivery->problems, paths->pdata[i]));
  if (paths->len > MOST_WARNINGS)
    note ("and so on for %u more files", paths->len - MOST_WARNINGS);
  if (paths->len > 0)
    note ("'--output-dir' and '--prefix-map' choose another place");
}

static void
print_summary (const struct delivery *delivery)
{
  guint files = g_hash_table_size (delivery->written);
  g_autofree char *runs = describe_runs (summarise_runs (delivery->total)),
                  *repairs = describe_adjusted (delivery->adjusted);
  if (delivery->others_deleted)
    note ("deleted %zu other .gcda file%s of earlier commands; '--add' keeps their counts",
          delivery->others_deleted, plural (delivery->others_deleted));
  if (delivery->pace == PACE_AT_END)
    note ("%s: another 'compactprof run' was writing here, so these counts came only at the end",
          delivery->shared_directory);
  else if (delivery->shared_directory && !add)
    note ("%s: another 'compactprof run' was writing here, so these counts were added to its",
          delivery->shared_directory);
  fprintf (stderr, "wrote %u .gcda file%s from %s%s\n", files, plural (files), runs, repairs);
}

/* Returns whether the command's runs are safe, and else keeps the directory.  */
static bool
conclude (const struct supervisor *supervisor, const struct delivery *delivery)
{
  tell_problems (delivery);
  if (delivery->error)
    print_error (delivery->error);
  bool safe = !delivery->error
              && (g_hash_table_size (delivery->written) || !g_hash_table_size (delivery->problems));
  if (options.output)
    safe &= save (delivery, options.output);
  if (safe && !options.quiet)
    print_summary (delivery);
  g_autofree char *kept = g_build_filename (supervisor->directory, "kept.bin", NULL);
  if (!safe && save (delivery, kept))
    note ("the profile is kept in %s", supervisor->directory);
  return safe;
}

static int
run (void)
{
  if (label)
    setenv ("COMPACTPROF_LABEL", label, true);
  g_ptr_array_add (options.arguments, NULL);
  char **command = (char **)options.arguments->pdata;
  uint64_t start = time_now ();
  struct supervisor supervisor = { 0 };
  supervisor_start (&supervisor, command);

  /* The programs have recorded this process's GCOV_PREFIX as their own.  */
  struct delivery delivery = { .profile = supervisor.profile,
                               .placement = { .prefix_maps = options.prefix_maps,
                                              .output_directory = options.output_directory },
                               .start = { start, supervisor.file_time },
                               .pace = eager ? PACE_EAGER : PACE_ON_DEMAND,
                               .keeps_old_counts = add,
                               .skips_damaged = options.skip_damaged };
  delivery_start (&delivery);
  supervisor_wait (&supervisor, &delivery);
  warn_of_stray_runs (&delivery);

  bool trained = g_file_test (supervisor.profile, G_FILE_TEST_EXISTS),
       safe = !trained || conclude (&supervisor, &delivery);
  if (!trained && supervisor.status != STATUS_NOT_FOUND && supervisor.status != STATUS_CANNOT_RUN)
    report_error (
        "%s wrote no profile; was it compiled with the flag that 'compactprof flags' prints?",
        command[0]);
  int status = supervisor.status ?: trained && safe ? STATUS_OK : STATUS_OWN_FAILURE;

  if (supervisor.has_children)
    {
      warning (
          "%s left processes running; any counts of theirs reach the .gcda files%s when they end",
          command[0], options.output ? ", but not the saved profile," : "");
      supervisor_release_caller (&supervisor, status);
      supervisor_linger (&supervisor, &delivery);
    }
  if (safe && !delivery.error)
    supervisor_remove_directory (&supervisor);
  delivery_finish (&delivery);
  return status;
}

static const struct argp_option own_options[]
    = { { "add", 'a', NULL, 0, "Add to the counts in existing .gcda files", 0 },
        { "label", 'l', "NAME", 0, "Give this label to runs that set none of their own", 0 },
        { "eager", KEY_EAGER, NULL, 0, "Write the files after each program, not when they are read",
          0 },
        { 0 } };

const struct command run_command = {
  .name = "run",
  .argp = { .options = own_options,
            .parser = parse_option,
            .args_doc = "[--] COMMAND [ARGUMENT...]",
            .doc = "Run a command, and give the .gcda files its counts alone.\n"
                   "The files are current whenever they are read, so the command may make the "
                   "report too.  The "
                   "exit status is the command's, or 125 if it succeeded and no file could be "
                   "written.  With -o "
                   "the profile is kept.\v"
                   "Examples:\n"
                   "  compactprof run -- make coverage\n"
                   "  compactprof run -o tests.bin -- ctest --test-dir build" },
  .shared_options = OPTIONS_DAMAGE | OPTIONS_OUTPUT | OPTIONS_PLACE | OPTIONS_QUIET,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .ends_with_command = true,
  .run = run,
};
