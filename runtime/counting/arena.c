/* The arena's memory.  It is only reserved, so pages are spent where code has run.
   SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/mman.h>

#define CP_HUGE_PAGE_SIZE (2 << 20)
#define CP_CHUNK_SIZE (256 * 1024)

/* Two threads can both make room for a block, and then one's room is wasted.  */
#define CP_SPARE_BLOCK_BYTES (256 * 1024)
#define CP_SPARE_NOTES 4096

/* A function that starts during a reset can be numbered twice.  */
#define CP_SPARE_FIRST_RUNS 32

/* Memory that is handed out without waiting.  */
struct cp_chunk_head
{
  uint64_t used;
  uint64_t padding[7];
};

struct cp_mapping
{
  struct cp_mapping *previous;
  void *memory;
  size_t size;
};

static void *
map_counter_memory (size_t size)
{
  void *memory = cp_map_memory (size);
  if (!memory)
    return NULL;
  /* A huge page would cost each thread 2 MB.  A child needs none of this, and copying it would
     make the parent fault after every fork.  */
  if (size >= CP_HUGE_PAGE_SIZE || cp_process.mappings)
    CP_SYSCALL (madvise, memory, size, MADV_NOHUGEPAGE);
  CP_SYSCALL (madvise, memory, size, MADV_WIPEONFORK);
  return memory;
}

/* Whole pages of zeros.  The caller holds cp_process.lock.  */
void *
cp_arena_map (size_t size)
{
  size = cp_round_to_pages (size);
  void *memory = cp_is_live () ? cp_side_extend (size) : NULL;
  if (memory)
    return memory;
  struct cp_mapping *record = cp_pool_allocate (&cp_process.records, sizeof *record);
  memory = record ? map_counter_memory (size) : NULL;
  if (memory)
    {
      *record = (struct cp_mapping){ cp_process.mappings, memory, size };
      cp_process.mappings = record;
    }
  return memory;
}

/* Zeros on cache lines of their own, or null.  */
void *
cp_arena_allocate (size_t size)
{
  size = (size + 63) & -64;
  bool large = size > CP_CHUNK_SIZE / 4;
  unsigned char *memory = NULL;
  while (!memory)
    {
      struct cp_chunk_head *chunk = CP_LOAD (cp_process.chunk);
      uint64_t offset = chunk && !large ? CP_FETCH_ADD (chunk->used, size) : CP_CHUNK_SIZE;
      if (sizeof *chunk + offset + size <= CP_CHUNK_SIZE)
        {
          memory = (unsigned char *)(chunk + 1) + offset;
          break;
        }

      struct cp_hold hold = cp_acquire (&cp_process.lock);
      bool failed = false;
      if (large || chunk == cp_process.chunk)
        {
          void *fresh = cp_arena_map (large ? size : CP_CHUNK_SIZE);
          failed = !fresh;
          if (large)
            memory = fresh;
          else if (fresh)
            {
              cp_side_back_range (fresh, sizeof *chunk);
              CP_STORE (cp_process.chunk, fresh);
            }
        }
      cp_release (hold);
      if (failed)
        return NULL;
    }
  cp_side_back_range (memory, size);
  return memory;
}

/* A zeroed item of two words, or null.  */
void *
cp_array_append (struct cp_array *array)
{
  uint64_t index = CP_LOAD (array->length);
  do
    {
      if (index >= array->capacity)
        return NULL;
      /* First, since other threads read the item as soon as the length covers it.  */
      if (cp_is_live ())
        cp_side_back (&array->backed, array->address + (index + 1) * 16);
    }
  while (!CP_SWAP_IF (array->length, &index, index + 1));
  return (void *)(array->address + index * 16);
}

static uint64_t
place_array (struct cp_array *array, uint64_t address, uint64_t capacity)
{
  *array = (struct cp_array){ .address = address, .capacity = capacity, .backed = address };
  return address + capacity * 16;
}

static struct cp_arena *
make_arena (void)
{
  /* A map has at least a byte for each word of its block.  */
  uint64_t shard_size = cp_round_to_pages (8 * CP_SECTION_SIZE (maps) + CP_SPARE_BLOCK_BYTES);
  uint64_t notes = CP_SECTION_SIZE (slots) / 8 + CP_SPARE_NOTES;
  uint64_t first_runs = CP_SECTION_SIZE (seen) + CP_SPARE_FIRST_RUNS;
  uint64_t size
      = cp_round_to_pages (sizeof (struct cp_arena) + (CP_SHARDS_MAX + notes + first_runs) * 16);

  cp_process.records = cp_pool_over (cp_process.first_records, sizeof cp_process.first_records);
  __builtin_memset (cp_process.first_records, 0, sizeof cp_process.first_records);
  bool continuous = cp_process.wants_side_file || (cp_self.started && cp_settings ()->continuous);
  struct cp_arena *arena = continuous ? cp_side_create (size, shard_size) : NULL;
  if (!arena)
    {
      /* One mapping serves a program with one thread.  */
      arena = cp_arena_map (size + shard_size + CP_CHUNK_SIZE);
      if (!arena)
        return NULL;
      cp_process.spare_shard = (uintptr_t)arena + size;
      cp_process.chunk = (void *)(cp_process.spare_shard + shard_size);
    }

  uint64_t address = place_array (&arena->first_runs, (uintptr_t)(arena + 1), first_runs);
  address = place_array (&arena->notes, address, notes);
  place_array (&arena->shards, address, CP_SHARDS_MAX);
  arena->blocks.capacity = shard_size;
  arena->own_address = (uintptr_t)arena;
  if (cp_is_live ())
    {
      /* A thread reads the first shard's entry before there is one.  */
      cp_side_back (&arena->shards.backed, arena->shards.address + sizeof (struct cp_shard));
      cp_side_describe (arena);
    }
  return arena;
}

/* Null if there is no memory for one.  */
struct cp_arena *
cp_start_arena (void)
{
  if (cp_process.out_of_memory)
    return NULL;
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  cp_claim_locked_process ();
  if (!cp_process.arena)
    {
      if (cp_self.generation)
        cp_clear_section (cp_slots_start, CP_SECTION_SIZE (slots));
      cp_self.generation = cp_self.generation % (UINT16_MAX - 1) + 1;
      cp_process.epoch = cp_self.generation * CP_EPOCH_UNIT;
      if (cp_self.tls_offset)
        *(uint64_t *)(cp_thread_pointer () + cp_self.tls_offset) = 0;
      CP_STORE (cp_process.arena, make_arena ());
      cp_process.out_of_memory = !cp_process.arena;
      cp_open_fast_path ();
    }
  cp_release (hold);
  return cp_process.arena;
}

/* Makes the next lookup start a new arena.  Only if no thread can be using this one may it be
   unmapped.  */
void
cp_retire_arena (bool unmap)
{
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  cp_close_fast_path ();
  CP_STORE (cp_process.arena, NULL);
  if (unmap)
    {
      for (struct cp_mapping *each = cp_process.mappings; each; each = each->previous)
        cp_unmap_memory (each->memory, each->size);
      if (cp_self.side_mapping)
        cp_unmap_memory ((void *)cp_self.side_mapping, cp_self.side_mapping_size);
    }
  cp_pool_release (&cp_process.records);
  cp_pool_release (&cp_process.history.pool);
  cp_process.history = (struct cp_history){ 0 };
  cp_process.mappings = NULL;
  cp_process.chunk = NULL;
  cp_process.spare_shard = cp_process.atomic_shard = 0;
  cp_process.side_size = cp_self.side_mapping = 0;
  cp_release (hold);
}
