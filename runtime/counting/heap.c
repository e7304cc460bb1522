/* SPDX-License-Identifier: MIT-0  */
#include "heap.h"
#include "base/heat.h"
#include "base/atomic.h"
#include "config/confinement.h"
#include "os/memory.h"
#include "store/side-file.h"

void *
cp_take_from (struct cp_heap *heap, size_t size)
{
  uint64_t next = CP_LOAD (heap->next);
  do
    if (size > heap->end - next)
      return NULL;
  while (!CP_SWAP_IF (heap->next, &next, next + size));
  return (void *)next;
}

void
cp_add_extent (struct cp_instance *instance, struct cp_extent extent, struct cp_heap free)
{
  struct cp_counting *counting = instance->counting;
  uint32_t index = counting->extent_count;
  counting->arena->extents[index] = instance->extents[index] = extent;
  counting->heaps[index] = free;
  CP_STORE (counting->extent_count, index + 1);
}

static bool
map_extent (struct cp_instance *instance, uint64_t size, bool in_side_file)
{
  struct cp_counting *counting = instance->counting;
  struct cp_extent extent = { .size = size / CP_SIDE_UNIT };
  if (in_side_file ? !cp_side_map (counting->side, &extent, NULL)
                   : !(extent.address = (uintptr_t)cp_map_sparse_memory (size)))
    return false;
  if (!in_side_file && counting->side && counting->side->header)
    counting->side->header->incomplete = true;
  cp_add_extent (instance, extent, (struct cp_heap){ extent.address, extent.address + size });
  return true;
}

/* By a third at least, so that mappings stay few.  The caller holds the arena's lock.  */
static CP_SELDOM bool
grow_heap (struct cp_instance *instance, uint64_t needed)
{
  struct cp_counting *counting = instance->counting;
  if (counting->extent_count == CP_EXTENTS_MAX)
    return false;
  uint64_t total = 0;
  for (uint32_t i = 1; i < counting->extent_count; i++)
    total += cp_extent_size (&instance->extents[i]);
  uint64_t least = cp_round_to_pages (needed + CP_FIRST_HEAP_SIZE);
  uint64_t ample = least + cp_round_to_pages (total / 3);
  bool has_file = counting->side && !cp_is_confined (instance->process);
  return (has_file
          && (map_extent (instance, ample, true)
              || (least < ample && map_extent (instance, least, true))))
         || map_extent (instance, ample, false) || map_extent (instance, least, false);
}

/* The oldest first, which leaves the large new ones for shards.  */
static void *
take_from_any (struct cp_counting *counting, size_t size)
{
  void *memory = NULL;
  for (uint32_t i = 0, count = CP_LOAD (counting->extent_count); i < count && !memory; i++)
    memory = cp_take_from (&counting->heaps[i], size);
  return memory;
}

void *
cp_allocate (struct cp_instance *instance, size_t size)
{
  size = (size + CP_CACHE_LINE - 1) & -CP_CACHE_LINE;
  void *memory = take_from_any (instance->counting, size);
  if (memory || instance->counting->arena->lost)
    return memory;
  struct cp_hold hold = cp_lock_arena (instance);
  while (!(memory = take_from_any (instance->counting, size)) && grow_heap (instance, size))
    ;
  cp_release (hold);
  return memory;
}

void
cp_reserve_heap (struct cp_instance *instance, size_t size)
{
  struct cp_counting *counting = instance->counting;
  struct cp_hold hold = cp_lock_arena (instance);
  const struct cp_heap *last = &counting->heaps[counting->extent_count - 1];
  if (last->end - CP_LOAD (last->next) < size / 2 && counting->extent_count < CP_EXTENTS_MAX / 2)
    map_extent (instance, cp_round_to_pages (size), counting->side);
  cp_release (hold);
}
