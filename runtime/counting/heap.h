/* An arena's memory for further shards, value tables and checkpoints.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_HEAP_H
#define CP_HEAP_H

#include "abi/instance.h"

#define CP_CACHE_LINE 64

/* Null if the heap is too small.  This never waits.  */
void *cp_take_from (struct cp_heap *, size_t size);

/* Zeros on cache lines of their own, or null.  It makes system calls only if the arena must grow.
 */
void *cp_allocate (struct cp_instance *, size_t size);

/* Grows the arena now, so that SIZE bytes can be had later without a system call.  */
void cp_reserve_heap (struct cp_instance *, size_t size);

/* Makes EXTENT the arena's next, with FREE for its heap.  */
void cp_add_extent (struct cp_instance *, struct cp_extent extent, struct cp_heap free);

static inline uint64_t
cp_extent_size (const struct cp_extent *extent)
{
  return (uint64_t)extent->size * CP_SIDE_UNIT;
}

#endif
