#include <compactprof.h>
#include <pthread.h>
#include <stdio.h>

static volatile int sink;

__attribute__ ((noipa)) static void
step (int divisor)
{
  sink = 1000 / divisor; /* count: 4 * 300000 */
}

static void *
worker (void *unused)
{
  for (int i = 0; i < 300000; i++)
    step (1 + i % 3);
  return unused;
}

static void
print (const void *data, size_t size, void *file)
{
  fwrite (data, 1, size, file);
}

int
main (void)
{
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    pthread_create (&threads[i], NULL, worker, NULL);
  for (int i = 0; i < 4; i++)
    pthread_join (threads[i], NULL);
  compactprof_write (print, stdout);
}
