/* A reset between two phases that see different values.  */
#include "../../lib/scenario.h"

static volatile unsigned sink;
static char buffer[256] __attribute__ ((aligned (256)));

STEP (early)
STEP (late)

OPAQUE static void
work (void (*target) (void), unsigned number)
{
  target ();
  sink = 1000 % number;
  memset (buffer + number, 0, number);
}

static void *
first_phase (void *unused)
{
  work (early, 3);
  work (late, 5);
  return unused;
}

UNCOUNTED int
main (void)
{
  first_phase (NULL);
  run_threads (first_phase, 1);
  __gcov_reset ();
  work (late, 16);
  work (late, 5);
}
