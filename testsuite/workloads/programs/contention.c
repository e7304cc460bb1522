/* Sixteen threads call one small function.  */
#include <pthread.h>
#include <stdio.h>

enum
{
  THREADS = 16,
  CALLS = 5000000
};

__attribute__ ((noinline)) unsigned
step (unsigned value)
{
  __asm__ volatile ("");
  return value * 3 + 1;
}

static void *
work (void *result)
{
  unsigned value = 0;
  for (int i = 0; i < CALLS; i++)
    value = step (value);
  *(unsigned *)result = value;
  return NULL;
}

int
main (void)
{
  pthread_t threads[THREADS];
  unsigned results[THREADS];
  for (int i = 0; i < THREADS; i++)
    if (pthread_create (&threads[i], NULL, work, &results[i]) != 0)
      return 1;
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  printf ("%u\n", results[0]);
}
