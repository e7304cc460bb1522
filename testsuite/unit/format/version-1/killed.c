/* Counts in two threads, with values and indirect calls, and takes each argument as a step:
   w works, d dumps, r resets, k kills the process.  */
#include <pthread.h>
#include <signal.h>
#include <string.h>

void __gcov_dump (void), __gcov_reset (void);

static volatile unsigned sink;
static char from[64], to[64];

static void
odd (unsigned n)
{
  sink += 1000 % (n % 23 + 1);
}

static void
even (unsigned n)
{
  memcpy (to, from, n % 3 * 8);
}

static void (*volatile steps[]) (unsigned) = { even, odd };

static void *
work (void *unused)
{
  for (unsigned n = 0; n < 100; n++)
    steps[n % 2](n);
  return unused;
}

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    if (*argv[i] == 'w')
      {
        pthread_t thread;
        pthread_create (&thread, NULL, work, NULL);
        work (NULL);
        pthread_join (thread, NULL);
      }
    else if (*argv[i] == 'd')
      __gcov_dump ();
    else if (*argv[i] == 'r')
      __gcov_reset ();
    else
      raise (SIGKILL);
}
