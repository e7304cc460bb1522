/* Goes through a program's life, and names each phase in a system call that does nothing.  */
#include "../../lib/scenario.h"
#include <dlfcn.h>

STEP (step)
static pthread_barrier_t all_alive;
static volatile unsigned long sink;

UNCOUNTED static void
phase (const char *name)
{
  REQUIRE (write (-1, name, strlen (name)) < 0);
}

OPAQUE static void
divide (unsigned long by)
{
  sink = sink / by;
}

static void *
work (void *unused)
{
  step ();
  for (unsigned long i = 1; i < 3000; i++)
    divide (i);
  pthread_barrier_wait (&all_alive);
  return unused;
}

int
main (void)
{
  phase ("A function's first run");
  step ();

  phase ("A thread's first count");
  pthread_barrier_init (&all_alive, NULL, 40);
  run_threads (work, 40);
  run_threads (work, 40);

  phase ("Forking");
  pid_t child = fork ();
  step ();
  if (child == 0)
    {
      phase ("Writing");
      _exit (0);
    }
  REQUIRE (status_of (child) == 0);

  phase ("Loading");
  void *library = dlopen ("./libempty.so", RTLD_NOW);
  REQUIRE (library);
  phase ("Writing");
  dlclose (library);
  __gcov_dump ();
  __gcov_reset ();
  execl ("/absent", "absent", (char *)NULL);
  step ();
}
