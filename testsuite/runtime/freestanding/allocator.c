/* An instrumented allocator, which cannot be re-entered.  The dynamic loader calls it too.  */
#include <signal.h>
#include <stddef.h>

enum
{
  HEADER = 16,
  MARKED_SIZE = 1234
};

static char heap[16 << 20] __attribute__ ((aligned (16)));
static size_t used;
static __thread int inside __attribute__ ((tls_model ("initial-exec")));
int interrupt_next_malloc;

void *
malloc (size_t size)
{
  if (inside++)
    __builtin_trap ();
  char *block = heap + __atomic_fetch_add (&used, HEADER + (size + 15) / 16 * 16, __ATOMIC_RELAXED);
  *(size_t *)block = size;
  if (size == MARKED_SIZE)
    block[8] = 1; /* count: 4 * 100 + 1 */
  if (interrupt_next_malloc)
    raise (SIGUSR1);
  inside--;
  return block + HEADER;
}

void *
calloc (size_t count, size_t size)
{
  return malloc (count * size);
}
void
free (void *block)
{
  (void)block;
}

void *
realloc (void *old, size_t size)
{
  char *block = malloc (size);
  for (size_t i = 0; old && i < size && i < *(size_t *)((char *)old - HEADER); i++)
    block[i] = ((char *)old)[i];
  return block;
}
