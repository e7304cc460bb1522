/* A program without faults of its own, which threads, dumps and forks.  */
#include "../../lib/scenario.h"

OPAQUE static unsigned
step (unsigned x, unsigned y)
{
  return x % y; /* count: 4 * 2000 + 2 */
}

static unsigned (*volatile target) (unsigned, unsigned) = step;

static void *
work (void *number)
{
  for (unsigned i = 0; i < 2000; i++)
    {
      target (i, 1 + i % 50);
      if (i == 1000 && number)
        __gcov_dump ();
    }
  return NULL;
}

int
main (void)
{
  run_threads (work, 4);
  pid_t child = fork ();
  step (1, 1);
  __gcov_dump ();
  return child ? status_of (child) : 0;
}
