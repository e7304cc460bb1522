/* Loops without calls that a signal ends.  */
#include "../../lib/scenario.h"
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

enum
{
  MAPPED = 65536
};

static sigjmp_buf escape;
static volatile long progress, sink;

UNCOUNTED static void
exit_now (int number)
{
  (void)number;
  exit (0);
}
UNCOUNTED static void
jump_out (int number)
{
  siglongjmp (escape, number);
}

UNCOUNTED static void
report_and_exit (int number)
{
  printf ("%ld\n", progress);
  exit_now (number);
}

/* 16384 readable numbers, then a hole.  */
UNCOUNTED static int *
numbers_before_a_hole (void)
{
  char *pages = mmap (NULL, 2 * MAPPED, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE (mprotect (pages + MAPPED, MAPPED, PROT_NONE) == 0);
  return (int *)pages;
}

OPAQUE static long
scan (const int *numbers)
{
  long i = 0;
  while (numbers[i] == 0)
    i++; /* exits: 16383..16385, jumps: 3 * 16383..3 * 16385 */
  return i;
}

OPAQUE static void
spin (void)
{
  for (;;)
    progress++; /* spin */
}

UNCOUNTED static void
trap_exits (void)
{
  signal (SIGSEGV, exit_now);
  sink = scan (numbers_before_a_hole ());
}

UNCOUNTED static void
trap_jumps (void)
{
  signal (SIGSEGV, jump_out);
  for (volatile int i = 0; i < 3; i++)
    if (sigsetjmp (escape, 1) == 0)
      sink = scan (numbers_before_a_hole ());
}

UNCOUNTED static void
timer_exits (void)
{
  signal (SIGVTALRM, report_and_exit);
  setitimer (ITIMER_VIRTUAL, &(struct itimerval){ .it_value.tv_usec = 20000 }, NULL);
  spin ();
}

UNCOUNTED int
main (int argc, char **argv)
{
  REQUIRE (argc == 2);
  VARIANT (trap_exits);
  VARIANT (trap_jumps);
  VARIANT (timer_exits);
  return 2;
}
