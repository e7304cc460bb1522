/* Counts go on being made after the process has forbidden itself more memory.  */
#include "../../lib/scenario.h"
#include <sys/resource.h>

enum
{
  THREADS = 200
};

static pthread_barrier_t barrier;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static volatile long sink;

OPAQUE static void
step (long divisor)
{
  sink = 1000 / divisor;
}

UNCOUNTED static void *
work (void *unused)
{
  pthread_barrier_wait (&barrier);
  pthread_barrier_wait (&barrier);
  /* Threads that get no shard share one, which is exact as long as they take turns.  */
  pthread_mutex_lock (&turn);
  for (long i = 1; i <= 300; i++)
    step (i);
  pthread_mutex_unlock (&turn);
  return unused;
}

UNCOUNTED int
main (void)
{
  pthread_t threads[THREADS];
  struct rlimit limit;
  pthread_barrier_init (&barrier, NULL, THREADS + 1);
  for (int i = 0; i < THREADS; i++)
    threads[i] = start_thread (work, NULL);
  pthread_barrier_wait (&barrier);
  getrlimit (RLIMIT_AS, &limit);
  setrlimit (RLIMIT_AS, &(struct rlimit){ 0, limit.rlim_max });
  pthread_barrier_wait (&barrier);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
}
