/* The arena's memory.  It is only reserved, so pages are spent where code has run.
   SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/mman.h>
#include <linux/sysinfo.h>

struct cp_process cp_process CP_LARGE;
struct cp_module_state cp_self;

_Static_assert(offsetof (struct cp_process, tls_offset) == CP_TLS_OFFSET_AT
                   && offsetof (struct cp_process, shared_shard) == CP_SHARED_SHARD_AT,
               "instrumented code reads these");

#define CP_HUGE_PAGE_SIZE (2 << 20)
#define CP_SLOT_WINDOW (4 * CP_PAGE_SIZE_MAX)
#define CP_MADV_POPULATE_WRITE 23 /* Not in older headers.  */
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

static uint64_t
round_to_pages (uint64_t size)
{
  return (size + CP_PAGE_SIZE_MAX - 1) & -CP_PAGE_SIZE_MAX;
}

static void *
map_zeros (void *address, size_t size)
{
  long result
      = CP_SYSCALL (mmap, address, size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0), -1, 0);
  return cp_failed (result) ? NULL : (void *)result;
}

void *
cp_map_memory (size_t size)
{
  return map_zeros (NULL, size);
}

void
cp_unmap_memory (void *memory, size_t size)
{
  CP_SYSCALL (munmap, memory, size);
}

bool
cp_replace_by_zeros (uint64_t address, size_t size)
{
  return map_zeros ((void *)address, size);
}

/* Writes only what is not zero yet, which spares a forked child from copying pages.  */
static void
clear_bytes (unsigned char *start, const unsigned char *end)
{
  for (; start < end; start++)
    if (*start)
      *start = 0;
    else
      while (end - start > 8 && !cp_load64 (start + 1))
        start += 8;
}

void
cp_clear_section (unsigned char *start, size_t size)
{
  uintptr_t first = round_to_pages ((uintptr_t)start);
  uintptr_t last = ((uintptr_t)start + size) & -CP_PAGE_SIZE_MAX;
  if (first < last && cp_replace_by_zeros (first, last - first))
    {
      clear_bytes (start, (unsigned char *)first);
      clear_bytes ((unsigned char *)last, start + size);
    }
  else
    clear_bytes (start, start + size);
}

/* A lookup reads a slot before it is written, which costs two page faults.  Functions that run tend
   to have neighbours that do, so the pages around the first are made writable in one step.  */
void
cp_prepare_slots_near (const uint64_t *slot)
{
  uintptr_t first = (uintptr_t)cp_slots_start & -CP_PAGE_SIZE_MAX, end = (uintptr_t)cp_slots_stop;
  uint64_t window = ((uintptr_t)slot - first) / CP_SLOT_WINDOW, bit = (uint64_t)1 << window % 64;
  uint64_t *prepared = &cp_process.prepared_slots[window / 64 % CP_PREPARED_SLOT_WORDS];
  if (end - first <= CP_PAGE_SIZE_MAX * 2 || *prepared & bit)
    return;
  *prepared |= bit;
  first += window * CP_SLOT_WINDOW;
  CP_SYSCALL (madvise, first, end - first < CP_SLOT_WINDOW ? end - first : CP_SLOT_WINDOW,
              CP_MADV_POPULATE_WRITE);
}

/* The caller holds cp_process.lock.  */
static void
claim_process (void)
{
  if (cp_process.pid)
    return;
  cp_process.pid = CP_SYSCALL (getpid);
  if (!cp_self.watching_forks)
    {
      CP_SYSCALL (madvise, &cp_process, sizeof cp_process, MADV_WIPEONFORK);
      cp_self.watching_forks = true;
      return;
    }
  cp_clear_section (cp_seen_start, CP_SECTION_SIZE (seen));
  /* The parent's side file is not the child's to write to, nor to keep locked.  */
  if (cp_self.side_mapping)
    cp_replace_by_zeros (cp_self.side_mapping, cp_self.side_mapping_size);
  cp_self.side_mapping = 0;
}

/* Makes cp_process this process's, at first and after a fork.  */
void
cp_claim_process (void)
{
  if (CP_LOAD (cp_process.arena))
    return;
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  claim_process ();
  cp_release (hold);
}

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
  size = round_to_pages (size);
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
  uint64_t shard_size = round_to_pages (8 * CP_SECTION_SIZE (maps) + CP_SPARE_BLOCK_BYTES);
  uint64_t notes = CP_SECTION_SIZE (slots) / 8 + CP_SPARE_NOTES;
  uint64_t first_runs = CP_SECTION_SIZE (seen) + CP_SPARE_FIRST_RUNS;
  uint64_t size
      = round_to_pages (sizeof (struct cp_arena) + (CP_SHARDS_MAX + notes + first_runs) * 16);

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

/* Lets instrumented code find its counters without the runtime.  */
void
cp_open_fast_path (void)
{
  if (cp_process.arena && !cp_process.closer)
    CP_STORE (cp_process.tls_offset, cp_self.tls_offset);
}

void
cp_close_fast_path (void)
{
  CP_STORE (cp_process.tls_offset, 0);
  CP_STORE (cp_process.shared_shard, 0);
}

/* Null if there is no memory for one.  */
struct cp_arena *
cp_start_arena (void)
{
  if (cp_process.out_of_memory)
    return NULL;
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  claim_process ();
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

/* Reading a page that a thread never wrote would map it.  A page in swap is not resident either,
   so this knows nothing while any is.  */
const unsigned char *
cp_written_pages (struct cp_pool *pool, uint64_t base, uint64_t size)
{
  unsigned char *pages = cp_pool_allocate (pool, size / CP_PAGE_SIZE_MIN + 1);
  struct sysinfo system;
  return pages && CP_SYSCALL (mincore, base, size, pages) == 0 && CP_SYSCALL (sysinfo, &system) == 0
                 && system.freeswap == system.totalswap
             ? pages
             : NULL;
}
