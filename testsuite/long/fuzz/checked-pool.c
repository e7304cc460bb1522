/* Stands in for runtime/base/pool.c, so that the sanitizer sees the ends of each allocation.  */
#include "checked-pool.h"
#include "base/pool.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

size_t pool_allowance = SIZE_MAX;

struct cp_chunk
{
  struct cp_chunk *previous;
  void *memory;
};

void *
cp_pool_allocate (struct cp_pool *pool, size_t size)
{
  assert (size <= pool_allowance);
  if (pool_allowance != SIZE_MAX)
    pool_allowance -= size;
  struct cp_chunk *chunk = malloc (sizeof *chunk);
  *chunk = (struct cp_chunk){ pool->chunks, calloc (1, size) };
  pool->chunks = chunk;
  return chunk->memory;
}

void *
cp_pool_grow (struct cp_pool *pool, void *old, size_t old_size, size_t size)
{
  void *memory = cp_pool_allocate (pool, size);
  return old ? memcpy (memory, old, old_size) : memory;
}

void
cp_pool_release (struct cp_pool *pool)
{
  for (struct cp_chunk *chunk = pool->chunks, *previous; chunk; chunk = previous)
    {
      previous = chunk->previous;
      free (chunk->memory);
      free (chunk);
    }
  *pool = (struct cp_pool){ 0 };
}
