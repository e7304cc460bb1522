/* One division site that sees more values than a .gcda file can hold.  */
#include "../../lib/scenario.h"

enum
{
  FREQUENT = 7777777
};

static volatile long sink;
static long first, distinct;
static int running;

OPAQUE static void
divide (long divisor)
{
  sink = 1000000007 / divisor;
}

/* The frequent value comes only once rare ones have filled any table.  */
UNCOUNTED static void
late_favourite (void)
{
  for (long i = 0; i < distinct; i++)
    divide (first + i);
  for (long i = 0; i < distinct; i++)
    {
      divide (FREQUENT);
      divide (FREQUENT);
      divide (first + distinct + i);
    }
}

UNCOUNTED static void *
cycle_through_values (void *unused)
{
  for (long i = 0; i < 300000; i++)
    divide (first + i % distinct);
  __atomic_sub_fetch (&running, 1, __ATOMIC_RELEASE);
  return unused;
}

UNCOUNTED static void
during_dumps (void)
{
  pthread_t threads[3];
  running = LENGTH (threads);
  for (size_t i = 0; i < LENGTH (threads); i++)
    threads[i] = start_thread (cycle_through_values, NULL);
  while (__atomic_load_n (&running, __ATOMIC_ACQUIRE))
    __gcov_dump ();
  for (size_t i = 0; i < LENGTH (threads); i++)
    pthread_join (threads[i], NULL);
  __gcov_dump ();
}

UNCOUNTED int
main (int argc, char **argv)
{
  REQUIRE (argc == 4);
  first = atol (argv[2]);
  distinct = atol (argv[3]);
  VARIANT (late_favourite);
  VARIANT (during_dumps);
  return 2;
}
