/* Threads that update the same value profiles at once.  */
#include "../../lib/scenario.h"

static volatile unsigned sink;

OPAQUE static unsigned
plus_one (unsigned x)
{
  return x + 1;
}
OPAQUE static unsigned
plus_two (unsigned x)
{
  return x + 2;
}

OPAQUE static void
work (unsigned (*target) (unsigned), unsigned divisor)
{
  static __thread char buffer[16];
  sink = target (5) % divisor;
  memset (buffer, 0, divisor);
}

static void *
repeat_work (void *number)
{
  for (unsigned i = 0; i < 50000; i++)
    work (i % 3 ? plus_one : plus_two, 1 + (i + (long)number) % 12);
  return NULL;
}

int
main (void)
{
  /* libgcov can list a value twice if two threads meet it first together.  */
  repeat_work (NULL);
  run_threads (repeat_work, 4);
}
