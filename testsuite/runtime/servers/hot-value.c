/* A site sees many values before a flush or a reset, and a new one very often after it.  */
#include "../../lib/scenario.h"
#include <signal.h>

static volatile long sink;

OPAQUE static void
divide (long divisor)
{
  sink = 1000000007 / divisor;
}

UNCOUNTED static void
divide_by_all (long first, long last, int rounds)
{
  while (rounds-- > 0)
    for (long divisor = first; divisor <= last; divisor++)
      divide (divisor);
}

int
main (int argc, char **argv)
{
  REQUIRE (argc == 3);
  divide_by_all (1, 5000, 20);
  if (strchr (argv[1], 'e'))
    execl ("/nonexistent", "nonexistent", NULL);
  if (strchr (argv[1], 'd'))
    __gcov_dump ();
  if (strchr (argv[1], 'r'))
    __gcov_reset ();
  divide_by_all (65536, 65536, 30000);
  raise (atoi (argv[2]));
}
