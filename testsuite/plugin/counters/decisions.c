/* Conditions and paths that different runs and threads cover in part.  */
#include "../../lib/scenario.h"

static volatile int sink;
static int seed;

static inline int
decide (int a, int b, int c)
{
  if ((a && b) || (!a && c))
    return 1;
  return b || c ? 2 : 3;
}

/* 128 prime paths, which take two counters.  */
OPAQUE static void
many_paths (int bits)
{
#define FORK(bit)                                                                                  \
  if (bits & bit)                                                                                  \
  sink = bit
  FORK (1);
  FORK (2);
  FORK (4);
  FORK (8);
  FORK (16);
  FORK (32);
  FORK (64);
}

OPAQUE static int
loop_without_calls (int limit)
{
  int sum = 0;
  for (int i = 0; i < limit && sum < 40; i++)
    if (i % 3 == 0 || (i > 4 && i & 1))
      sum += i;
  return sum;
}

static void *
cover (void *number)
{
  int bits = seed + 37 * (long)number;
  sink = decide (bits & 1, bits & 2, bits & 4) + loop_without_calls (bits % 13);
  many_paths (bits);
  return NULL;
}

int
main (int argc, char **argv)
{
  seed = atoi (argv[argc - 1]);
  run_threads (cover, 3);
  __gcov_dump ();
  __gcov_reset ();
  cover ((void *)3);
}
