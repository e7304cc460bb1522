/* compactprof run.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "output/conversion.h"
#include "loading.h"
#include "options.h"
#include "output/output.h"
#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* As in env, timeout and the shell.  */
enum
{
  STATUS_OWN_FAILURE = 125,
  STATUS_CANNOT_RUN = 126,
  STATUS_NOT_FOUND = 127,
  STATUS_SIGNALLED = 128
};

static enum existing_counts existing = EXISTING_REPLACE;
static volatile pid_t child;

static error_t
parse_option (int key, G_GNUC_UNUSED char *argument, G_GNUC_UNUSED struct argp_state *state)
{
  if (key != 'a')
    return ARGP_ERR_UNKNOWN;
  existing = EXISTING_ADD;
  return 0;
}

/* The terminal has signalled the command already.  */
static void
pass_signal_on (int number, siginfo_t *details, G_GNUC_UNUSED void *context)
{
  int saved = errno;
  if (child > 0 && details->si_code != SI_KERNEL)
    kill (child, number);
  errno = saved;
}

/* Call WORK in a child, and return its status as a shell would.  */
static int
in_child (int (*work) (const char *), const char *directory)
{
  static const int signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
  struct sigaction passing
      = { .sa_sigaction = pass_signal_on, .sa_flags = SA_SIGINFO | SA_RESTART };
  struct sigaction previous[G_N_ELEMENTS (signals)];
  sigset_t all, mask;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, &mask);
  signal (SIGCHLD, SIG_DFL);
  if ((child = fork ()) < 0)
    fail_system ("start", "a process");
  for (size_t i = 0; child && i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &passing, &previous[i]);
  sigprocmask (SIG_SETMASK, &mask, NULL);
  if (!child)
    exit (work (directory));

  int status = 0;
  waitpid (child, &status, 0);
  child = 0;
  for (size_t i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &previous[i], NULL);
  return WIFSIGNALED (status) ? STATUS_SIGNALLED + WTERMSIG (status) : WEXITSTATUS (status);
}

static int
train (const char *directory)
{
  g_autoptr (GString) pattern = g_string_new (directory);
  g_string_replace (pattern, "%", "%%", 0);
  setenv ("COMPACTPROF_FILE", g_string_append (pattern, "/prof.bin")->str, true);
  g_ptr_array_add (options.arguments, NULL);
  char **command = (char **)options.arguments->pdata;
  execvp (command[0], command);
  int error = errno;
  report_error ("%s: cannot run: %s", command[0], g_strerror (error));
  return error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}

static int
convert (const char *directory)
{
  if (options.output)
    claim_output (options.output);
  struct cp_profile *profile
      = load_paths ((struct loader){ .keep_labels = options.output }, (char **)&directory, 1);
  int status = convert_profile (profile, existing, false, stderr);
  if (options.output)
    write_output (profile);
  profile_free (profile);
  return status;
}

static int
remove_entry (const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
              G_GNUC_UNUSED struct FTW *position)
{
  remove (path);
  return 0;
}

static int
run (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *made = g_dir_make_tmp ("compactprof-XXXXXX", &error);
  if (!made)
    fail ("set TMPDIR to a directory that you may write", "%s", error->message);
  /* The command may change user, so anyone may write where only it knows the name.  */
  g_autofree char *outer = g_canonicalize_filename (made, NULL),
                  *directory = g_build_filename (outer, "XXXXXX", NULL);
  if (!mkdtemp (directory) || chmod (directory, 0777) != 0 || chmod (outer, 0711) != 0)
    fail_system ("create", directory);

  int status = in_child (train, directory);
  if (rmdir (directory) == 0)
    {
      if (status != STATUS_NOT_FOUND && status != STATUS_CANNOT_RUN)
        warning (
            "%s wrote no profile; was it compiled with the flag that 'compactprof flags' prints?",
            (char *)options.arguments->pdata[0]);
    }
  else if (in_child (convert, directory) != STATUS_OK)
    {
      note ("the profile is kept in %s", directory);
      return status ?: STATUS_OWN_FAILURE;
    }
  nftw (outer, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  return status;
}

static const struct argp_option own_options[]
    = { { "add", 'a', NULL, 0, "Add to the counts in existing .gcda files", 0 }, { 0 } };

const struct command run_command = {
  .name = "run",
  .argp
  = { .options = own_options,
      .parser = parse_option,
      .args_doc = "[--] COMMAND [ARGUMENT...]",
      .doc
      = "Run a command on a fresh profile, and convert that.\n"
        "The .gcda files of the programs that ran are replaced.  The exit status is the command's, "
        "or 125 if it succeeded and the conversion failed.  With -o the profile is kept.\v"
        "Examples:\n"
        "  compactprof run -- make check\n"
        "  compactprof run -o tests.bin -- ctest --test-dir build" },
  .shared_options = OPTIONS_INPUT | OPTIONS_OUTPUT | OPTIONS_PLACE | OPTIONS_QUIET,
  .min_arguments = 1,
  .max_arguments = ANY_NUMBER,
  .ends_with_command = true,
  .run = run,
};
