/* With work.c, exercises every kind of counter, in two threads and a forked child.  */

#include "work.h"
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static long
twice (long value)
{
  return 2 * value;
}

static void *
in_thread (void *result)
{
  *(long *)result = work (twice, 500, 8);
  return NULL;
}

int
main (void)
{
  long first = work (negate, 1000, 7), second;
  pthread_t thread;
  pthread_create (&thread, NULL, in_thread, &second);
  pthread_join (thread, NULL);

  pid_t child = fork ();
  if (child == 0)
    return work (twice, 10, 3) <= 0;
  int status;
  waitpid (child, &status, 0);
  return status != 0 || first >= 0 || second <= 0;
}
