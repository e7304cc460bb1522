/* Prints what a program can see of its process, around first calls, a dump and a reset.  */
#include "../../lib/scenario.h"
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <signal.h>
#include <sys/stat.h>

#ifdef PLAIN
#define __gcov_dump()
#define __gcov_reset()
#endif

static void
observe (const char *when)
{
  int error = errno, variables = 0;
  sigset_t blocked;
  sigprocmask (SIG_BLOCK, NULL, &blocked);
  printf ("%s: errno %d, flags %d, umask %o", when, error, fetestexcept (FE_ALL_EXCEPT),
          umask (027));
  for (int i = 0; i < 1024; i++)
    if (fcntl (i, F_GETFD) >= 0)
      printf (", descriptor %d", i);
  for (int i = 1; i < 32; i++)
    {
      struct sigaction action;
      sigaction (i, NULL, &action);
      printf (", %d%d", sigismember (&blocked, i), action.sa_handler == SIG_DFL);
    }
  while (environ[variables])
    variables++;
  printf (", %d variables\n", variables);
  errno = EDOM;
}

/* Every argument register is live when the first call sets up this function's counters.  */
OPAQUE static double
leaf (long a, long b, long c, long d, long e, long f, double g, double h, double i, double j,
      double k, double l, double m, double n, long double o)
{
  volatile long below_the_stack_pointer[8] = { a, b, c, d, e, f, 7, 8 };
  long sum = 0;
  for (int at = 0; at < 8; at++)
    sum += 1000 % below_the_stack_pointer[at];
  return sum + g + 2 * h + 3 * i + 4 * j + 5 * k + 6 * l + 7 * m + 8 * n + o;
}

static void *
call_leaf (void *unused)
{
  errno = ERANGE;
  double result = leaf (11, 12, 13, 14, 15, 17, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  printf ("%d %d\n", errno, (int)result);
  return unused;
}

#ifdef __x86_64__
__attribute__ ((naked, noipa)) static int
naked (void)
{
  __asm__ ("mov $42, %eax; ret");
}
#else
#define naked() 42
#endif

int
main (void)
{
  observe ("start");
  call_leaf (NULL);
  run_threads (call_leaf, 1);
  sigset_t some;
  sigemptyset (&some);
  sigaddset (&some, SIGUSR2);
  sigprocmask (SIG_BLOCK, &some, NULL);
  errno = EDOM;
  __gcov_dump ();
  observe ("dumped");
  __gcov_reset ();
  observe ("reset");
  return naked ();
}
