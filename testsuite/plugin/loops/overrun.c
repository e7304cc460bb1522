/* Usage: overrun COUNT...  Sum COUNT numbers each time, of which 16384 can be read.  A fault ends
   the program by way of exit.  */
#include "../../lib/scenario.h"
#include <signal.h>

enum
{
  MAPPED = 65536,
  STATUS_AFTER_FAULT = 3
};

int sum (const int *numbers, long count);

static void
exit_now (int number)
{
  (void)number;
  exit (STATUS_AFTER_FAULT);
}

int
main (int argc, char **argv)
{
  char *pages = mmap (NULL, 2 * MAPPED, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE (mprotect (pages + MAPPED, MAPPED, PROT_NONE) == 0);
  signal (SIGSEGV, exit_now);
  for (int i = 1; i < argc; i++)
    REQUIRE (sum ((int *)pages, atol (argv[i])) == 0);
}
