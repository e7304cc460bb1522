/* A bump allocator: everything is freed at once.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_POOL_H
#define CP_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Supplied by the runtime and by the tool.  The memory is zeroed; null means there is none.  */
void *cp_map_memory (size_t size);
void cp_unmap_memory (void *memory, size_t size);

/* All zero is an empty pool.  */
struct cp_pool
{
  unsigned char *next, *end;
  struct cp_chunk *chunks;
  bool failed; /* Some allocation failed, so whatever was built here is incomplete.  */
};

/* An empty pool that first uses BUFFER, which is zeroed and 8-aligned.  */
static inline struct cp_pool
cp_pool_over (void *buffer, size_t size)
{
  return (struct cp_pool){ (unsigned char *)buffer, (unsigned char *)buffer + size, NULL, false };
}

/* Zeroed and 8-aligned, or null.  */
void *cp_pool_allocate (struct cp_pool *, size_t size);

/* Enlarges an allocation, in place if it was the last.  The new part is zeroed.  */
void *cp_pool_grow (struct cp_pool *, void *old, size_t old_size, size_t size);

/* Leaves the pool empty and usable.  */
void cp_pool_release (struct cp_pool *);

#endif
