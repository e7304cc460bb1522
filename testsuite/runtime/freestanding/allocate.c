/* Threads whose first counted code is malloc, and a dump from a handler that interrupts it.  */
#include "../../lib/scenario.h"
#include <signal.h>

extern int interrupt_next_malloc;
static void *volatile sink;

UNCOUNTED static void *
allocate (void *unused)
{
  for (int i = 0; i < 100; i++)
    sink = malloc (1234);
  return unused;
}

static void
dump (int number)
{
  (void)number;
  __gcov_dump ();
}

int
main (void)
{
  run_threads (allocate, 4);
  signal (SIGUSR1, dump);
  interrupt_next_malloc = 1;
  sink = malloc (1234);
  interrupt_next_malloc = 0;
  __gcov_dump ();
}
