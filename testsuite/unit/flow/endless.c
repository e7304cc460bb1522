/* Usage: endless THREADS.  The program exits while that many threads are in an endless loop.  */
#include "../../lib/scenario.h"

static int arrived;

OPAQUE static void
spin (void)
{
  __atomic_add_fetch (&arrived, 1, __ATOMIC_SEQ_CST);
  for (;;)
    ;
}

static void *
call_spin (void *unused)
{
  spin ();
  return unused;
}

UNCOUNTED int
main (int argc, char **argv)
{
  int threads = atoi (argv[argc - 1]);
  for (int i = 0; i < threads; i++)
    start_thread (call_spin, NULL);
  while (__atomic_load_n (&arrived, __ATOMIC_SEQ_CST) < threads)
    usleep (1000);
}
