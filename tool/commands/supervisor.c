/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "supervisor.h"
#include "abi/workflow.h"
#include "failure.h"
#include "input/walk.h"
#include "support/clock.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int GRACE_MILLISECONDS = 5000;
constexpr int FOREVER = -1;

static const int passed_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

static int
shell_status (int status)
{
  return WIFSIGNALED (status) ? STATUS_SIGNALLED + WTERMSIG (status) : WEXITSTATUS (status);
}

/* The command may change user, so anyone may write where only it knows the name.  */
static void
make_directory (struct supervisor *supervisor)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *made = g_dir_make_tmp ("compactprof-XXXXXX", &error);
  if (!made)
    fail ("set TMPDIR to a directory that you may write", "%s", error->message);
  supervisor->outer_directory = g_canonicalize_filename (made, NULL);
  char *directory = supervisor->directory
      = g_build_filename (supervisor->outer_directory, "XXXXXX", NULL);
  struct stat status;
  if (!mkdtemp (directory) || chmod (directory, 0777) != 0
      || chmod (supervisor->outer_directory, 0711) != 0 || stat (directory, &status) != 0
      || (supervisor->directory_fd = open (directory, O_PATH | O_CLOEXEC)) < 0)
    fail_system ("create", directory);
  supervisor->file_time = nanoseconds (status.st_mtim);
  supervisor->profile = g_build_filename (directory, CP_WATCHED_PROFILE, NULL);

  /* A pipe of one page is writable only when it is empty, which is what programs wait for.  */
  g_autofree char *pipe = g_build_filename (directory, CP_WATCHER_PIPE, NULL);
  if (mkfifo (pipe, 0600) != 0 || chmod (pipe, 0666) != 0
      || (supervisor->pipe_fd = open (pipe, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0
      || fcntl (supervisor->pipe_fd, F_SETPIPE_SZ, 1) < 0)
    fail_system ("create", pipe);
}

static void
remove_file (const char *path, const char *, void *)
{
  unlink (path);
}

void
supervisor_remove_directory (const struct supervisor *supervisor)
{
  walk_directory (supervisor->directory, false, remove_file, NULL, NULL);
  rmdir (supervisor->directory);
  rmdir (supervisor->outer_directory);
}

/* Pass on the signals that have come, but for those that a terminal has sent to all.  Returns the
   set of them.  */
static sigset_t
take_signals (int signal_fd, pid_t child)
{
  sigset_t taken;
  sigemptyset (&taken);
  for (struct signalfd_siginfo details; read (signal_fd, &details, sizeof details) > 0;)
    {
      int number = details.ssi_signo;
      sigaddset (&taken, number);
      if (child && number != SIGCHLD && number != SIGIO && details.ssi_code != SI_KERNEL)
        kill (child, number);
    }
  return taken;
}

[[noreturn]] static void
wait_as_caller (pid_t child, int signal_fd, int status_fd)
{
  struct pollfd sources[] = { { status_fd, POLLIN, 0 }, { signal_fd, POLLIN, 0 } };
  while (poll (sources, G_N_ELEMENTS (sources), FOREVER) < 0 || !sources[0].revents)
    take_signals (signal_fd, child);
  int status;
  if (read (status_fd, &status, sizeof status) != sizeof status)
    status = waitpid (child, &status, 0) == child ? shell_status (status) : STATUS_OWN_FAILURE;
  exit (status);
}

static int
execute (const struct supervisor *supervisor, char **command)
{
  g_autoptr (GString) pattern = g_string_new (supervisor->profile);
  g_string_replace (pattern, "%", "%%", 0);
  setenv ("COMPACTPROF_FILE", pattern->str, true);
  struct rlimit token;
  getrlimit (RLIMIT_LOCKS, &token);
  token.rlim_cur = CP_RUN_TOKEN (getppid (), supervisor->directory_fd);
  setrlimit (RLIMIT_LOCKS, &token);
  execvp (command[0], command);
  int error = errno;
  report_error ("%s: cannot run: %s", command[0], g_strerror (error));
  return error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}

void
supervisor_start (struct supervisor *supervisor, char **command)
{
  sigset_t handled, original;
  sigemptyset (&handled);
  for (size_t i = 0; i < G_N_ELEMENTS (passed_signals); i++)
    sigaddset (&handled, passed_signals[i]);
  sigaddset (&handled, SIGCHLD);
  sigaddset (&handled, SIGIO);
  signal (SIGCHLD, SIG_DFL);
  sigprocmask (SIG_BLOCK, &handled, &original);
  make_directory (supervisor);

  int status_pipe[2];
  pid_t child = -1;
  if ((supervisor->signal_fd = signalfd (-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK)) < 0
      || pipe2 (status_pipe, O_CLOEXEC) != 0 || (child = fork ()) < 0)
    fail_system ("start", "a process");
  close (status_pipe[child > 0]);
  if (child)
    {
      close (supervisor->pipe_fd);
      wait_as_caller (child, supervisor->signal_fd, status_pipe[0]);
    }

  supervisor->caller_fd = status_pipe[1];
  prctl (PR_SET_CHILD_SUBREAPER, 1);
  if ((supervisor->command = fork ()) < 0)
    fail_system ("start", "a process");
  if (!supervisor->command)
    {
      sigprocmask (SIG_SETMASK, &original, NULL);
      _exit (execute (supervisor, command));
    }
  supervisor->has_children = true;
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
}

static void
reap (struct supervisor *supervisor)
{
  int status;
  pid_t ended;
  while ((ended = waitpid (-1, &status, WNOHANG)) > 0)
    if (ended == supervisor->command)
      {
        supervisor->command = 0;
        supervisor->status = shell_status (status);
      }
  supervisor->has_children = ended == 0;
}

/* Each waiting program has put a byte in the pipe.  Only the bytes that were there before catching
   up may be taken out.  */
static void
answer_programs (const struct supervisor *supervisor, struct delivery *delivery)
{
  char bytes[PIPE_BUF];
  int waiting = 0;
  ioctl (supervisor->pipe_fd, FIONREAD, &waiting);
  delivery_catch_up (delivery);
  if (waiting > 0 && read (supervisor->pipe_fd, bytes, MIN ((size_t)waiting, sizeof bytes)) < 0)
    warning ("%s: cannot read the pipe: %s", supervisor->directory, g_strerror (errno));
}

/* Wait for something to happen, and deal with it.  Returns the signals that came.  */
static sigset_t
serve (struct supervisor *supervisor, struct delivery *delivery, int milliseconds)
{
  struct pollfd sources[]
      = { { supervisor->signal_fd, POLLIN, 0 }, { supervisor->pipe_fd, POLLIN, 0 } };
  poll (sources, G_N_ELEMENTS (sources), milliseconds);
  sigset_t signals = take_signals (supervisor->signal_fd, supervisor->command);
  if (sources[1].revents)
    answer_programs (supervisor, delivery);
  if (sigismember (&signals, SIGIO))
    delivery_flush (delivery);
  if (sigismember (&signals, SIGCHLD))
    reap (supervisor);
  return signals;
}

static void
serve_for_grace (struct supervisor *supervisor, struct delivery *delivery)
{
  gint64 end = g_get_monotonic_time () / 1000 + GRACE_MILLISECONDS;
  for (gint64 left; supervisor->has_children && (left = end - g_get_monotonic_time () / 1000) > 0;)
    {
      sigset_t signals = serve (supervisor, delivery, left);
      if (sigismember (&signals, SIGINT) || sigismember (&signals, SIGTERM))
        break;
    }
}

void
supervisor_wait (struct supervisor *supervisor, struct delivery *delivery)
{
  while (supervisor->command)
    serve (supervisor, delivery, FOREVER);
  serve_for_grace (supervisor, delivery);
  delivery_flush (delivery);
}

void
supervisor_release_caller (struct supervisor *supervisor, int status)
{
  /* Whoever reads the command's output waits for all its writers.  The tool's own descriptors are
     all marked to close on exec.  */
  fflush (NULL);
  int nothing = open ("/dev/null", O_RDWR | O_CLOEXEC);
  for (int fd = 0; fd < FD_SETSIZE; fd++)
    if (fcntl (fd, F_GETFD) == 0)
      dup2 (nothing, fd);
  if (write (supervisor->caller_fd, &status, sizeof status) < 0)
    warning ("the caller has gone: %s", g_strerror (errno));
  close (supervisor->caller_fd);
}

void
supervisor_linger (struct supervisor *supervisor, struct delivery *delivery)
{
  delivery_step_aside (delivery);
  for (bool asked_to_end = false; supervisor->has_children && !asked_to_end;)
    {
      sigset_t signals = serve (supervisor, delivery, FOREVER);
      asked_to_end = sigismember (&signals, SIGTERM);
      if (sigismember (&signals, SIGCHLD))
        delivery_flush (delivery); /* A program that was killed has not said so.  */
    }
  /* The others have probably been asked too.  */
  serve_for_grace (supervisor, delivery);
  delivery_flush (delivery);
}
