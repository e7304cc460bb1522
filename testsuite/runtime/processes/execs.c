/* Every way to start another program.  The new image is a shell that exits with status 7.  */
#include "../../lib/scenario.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>

STEP (before)
STEP (in_child)
STEP (after)

#define SHELL "/bin/sh"
#define WORDS "sh", "-c", "exit 7", (char *)NULL
static char *words[] = { WORDS };

static void
by_execl (void)
{
  execl (SHELL, WORDS);
}
static void
by_execlp (void)
{
  execlp ("sh", WORDS);
}
static void
by_execle (void)
{
  execle (SHELL, WORDS, environ);
}
static void
by_execv (void)
{
  execv (SHELL, words);
}
static void
by_execvp (void)
{
  execvp ("sh", words);
}
static void
by_execve (void)
{
  execve (SHELL, words, environ);
}
static void
by_execvpe (void)
{
  execvpe ("sh", words, environ);
}
static void
by_fexecve (void)
{
  fexecve (open (SHELL, O_RDONLY), words, environ);
}
static void
by_execveat (void)
{
  execveat (AT_FDCWD, SHELL, words, environ, 0);
}

static void
by_pointer (void)
{
  int (*volatile exec) (const char *, char *const[]) = execv;
  exec (SHELL, words);
}

static void
after_failures (void)
{
  for (int i = 0; i < 3; i++)
    {
      REQUIRE (execv ("/nonexistent", words) == -1 && errno == ENOENT);
      after ();
    }
  by_execv ();
}

static void
vfork_then (const char *path, int status)
{
  for (int i = 0; i < 4; i++)
    {
      pid_t child = vfork ();
      if (child == 0)
        {
          in_child ();
          execv (path, words);
          _exit (127);
        }
      REQUIRE (status_of (child) == status);
      repeat (after, 10);
    }
}

static void
vfork_exec (void)
{
  vfork_then (SHELL, 7);
}
static void
vfork_failure (void)
{
  vfork_then ("/nonexistent", 127);
}
static void *
vfork_on_thread (void *unused)
{
  vfork_exec ();
  return unused;
}
static void
vfork_on_threads (void)
{
  run_threads (vfork_on_thread, 3);
}

static void
spawns (void)
{
  pid_t child;
  REQUIRE (posix_spawn (&child, SHELL, NULL, NULL, words, environ) == 0 && status_of (child) == 7);
  REQUIRE (system ("exit 0") == 0 && pclose (popen ("exit 0", "r")) == 0);
  repeat (after, 40);
}

static void
itself (void)
{
  execl (SHELL, "sh", "-c", "exec $RUN ./execs by_execl", (char *)NULL);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  repeat (before, 100);
  VARIANT (by_execl);
  VARIANT (by_execlp);
  VARIANT (by_execle);
  VARIANT (by_execv);
  VARIANT (by_execvp);
  VARIANT (by_execve);
  VARIANT (by_execvpe);
  VARIANT (by_fexecve);
  VARIANT (by_execveat);
  VARIANT (by_pointer);
  VARIANT (after_failures);
  VARIANT (vfork_exec);
  VARIANT (vfork_failure);
  VARIANT (vfork_on_threads);
  VARIANT (spawns);
  VARIANT (itself);
  return 2;
}
