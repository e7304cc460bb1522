/* SPDX-License-Identifier: MIT-0  */
#include "pool.h"

#define FIRST_CHUNK_SIZE ((size_t)256 << 10)
#define LARGEST_CHUNK_SIZE ((size_t)32 << 20)
#define PAGE_BYTES ((uintptr_t)4096)

/* Larger allocations may well stay partly unused.  */
#define EAGER_SIZE (8 * PAGE_BYTES)

struct cp_chunk
{
  struct cp_chunk *previous;
  size_t size;
};

static size_t
aligned (size_t size)
{
  return (size + 7) & -(size_t)8;
}

static bool
add_chunk (struct cp_pool *pool, size_t needed)
{
  size_t size = pool->chunks ? 2 * pool->chunks->size : FIRST_CHUNK_SIZE;
  if (size > LARGEST_CHUNK_SIZE)
    size = LARGEST_CHUNK_SIZE;
  if (size - sizeof (struct cp_chunk) < needed)
    size = needed + FIRST_CHUNK_SIZE;
  struct cp_chunk *chunk = size > needed ? cp_map_memory (size) : NULL;
  if (!chunk)
    return false;
  *chunk = (struct cp_chunk){ pool->chunks, size };
  pool->chunks = chunk;
  pool->next = (unsigned char *)(chunk + 1);
  pool->end = (unsigned char *)chunk + size;
  return true;
}

void *
cp_pool_allocate (struct cp_pool *pool, size_t size)
{
  if (size > PTRDIFF_MAX
      || (aligned (size) >= (size_t)(pool->end - pool->next) && !add_chunk (pool, aligned (size))))
    {
      pool->failed = true;
      return NULL;
    }
  void *memory = pool->next;
  pool->next += aligned (size);
  /* A page that is read before it is written faults twice.  */
  for (uintptr_t page = ((uintptr_t)memory + PAGE_BYTES - 1) & -PAGE_BYTES;
       size <= EAGER_SIZE && page <= (uintptr_t)pool->next; page += PAGE_BYTES)
    *(volatile unsigned char *)page = 0;
  return memory;
}

void *
cp_pool_grow (struct cp_pool *pool, void *old, size_t old_size, size_t size)
{
  unsigned char *start = old;
  if (start && start + aligned (old_size) == pool->next && size <= PTRDIFF_MAX
      && aligned (size) <= (size_t)(pool->end - start))
    {
      pool->next = start + aligned (size);
      return old;
    }
  void *memory = cp_pool_allocate (pool, size);
  if (memory && old)
    __builtin_memcpy (memory, old, old_size);
  return memory;
}

void
cp_pool_release (struct cp_pool *pool)
{
  for (struct cp_chunk *chunk = pool->chunks, *previous; chunk; chunk = previous)
    {
      previous = chunk->previous;
      cp_unmap_memory (chunk, chunk->size);
    }
  *pool = (struct cp_pool){ 0 };
}
