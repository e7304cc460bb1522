/* The cold paths of a lookup and of a first run.  They never wait for another thread in the common
   case, and a signal handler may enter them again at any point.  SPDX-License-Identifier: MIT-0  */
#include "abi/map.h"
#include "runtime.h"

extern unsigned char cp_scratch[] __asm__(CP_PREFIX "scratch")
    __attribute__ ((visibility ("hidden")));

/* libgcov's name, so that units built without the plugin are numbered in the same series.  */
__attribute__ ((weak, used, externally_visible)) int64_t __gcov_time_profiler_counter;

static uint64_t
allocate_block (struct cp_arena *arena, const unsigned char *start, const struct cp_map *map,
                uint64_t *slot)
{
  cp_prepare_slots_near (slot);
  /* Take any page fault now: from here until the slot is set, other threads repeat this work.  */
  uint64_t theirs = CP_FETCH_ADD (*slot, 0);
  if (theirs)
    return theirs;
  uint64_t size = map->words * 8, offset = CP_FETCH_ADD (arena->blocks.length, size);
  struct cp_note *note
      = offset + size <= arena->blocks.capacity ? cp_array_append (&arena->notes) : NULL;
  if (!note)
    return 0;

  if (cp_is_live ())
    {
      /* The side file must make sense without the binary.  */
      unsigned char *copy = cp_arena_allocate (8 + map->size);
      if (!copy)
        return 0;
      __builtin_memcpy (copy, &slot, 8);
      start = __builtin_memcpy (copy + 8, start, map->size);
      cp_side_back_blocks (arena, offset + size);
    }
  note->offset = offset;
  CP_STORE (note->map, (uintptr_t)start);

  uint64_t ours = offset + CP_BLOCK_BIAS - cp_process.epoch;
  if (CP_SWAP_IF (*slot, &theirs, ours))
    return ours;
  CP_STORE (note->map, 0);
  return theirs;
}

/* Returns the block pointer, and sets *SLOT_VALUE unless that is the scratch block's.  */
static uintptr_t
find_block (const unsigned char *start, uint64_t *slot_value)
{
  if (cp_process.closer)
    cp_note_late_counting ();
  struct cp_arena *arena = CP_LOAD (cp_process.arena);
  if (!arena && !(arena = cp_start_arena ()))
    return (uintptr_t)cp_scratch + CP_BLOCK_BIAS;

  struct cp_map map = cp_map_open_own (start);
  uint64_t shard = map.flags & CP_MAP_ATOMIC ? cp_shared_shard (arena) : cp_thread_shard (arena);
  uint64_t *slot = cp_follow (start), offset = CP_LOAD (*slot);
  if (shard && (offset || (offset = allocate_block (arena, start, &map, slot))))
    {
      *slot_value = offset;
      return shard + offset;
    }
  arena->lost = true;
  return (uintptr_t)cp_scratch + CP_BLOCK_BIAS;
}

__attribute__ ((used)) uintptr_t
cp_find_block (const unsigned char *map)
{
  uint64_t slot_value;
  return find_block (map, &slot_value);
}

/* Gives a number to each function of the list that has none, unless ARENA is null.  */
static void
number_functions (struct cp_arena *arena, struct cp_reader *list)
{
  for (uint64_t item = 1; item & 1;)
    {
      const unsigned char *unit = cp_follow (list->next);
      list->next += 4;
      item = cp_read_varint (list);
      unsigned char *seen = (unsigned char *)cp_follow (unit + 8) + item / 2;
      if (!arena || __atomic_exchange_n (seen, 1, __ATOMIC_RELAXED))
        continue;
      struct cp_first_run *first = cp_array_append (&arena->first_runs);
      if (!first)
        continue;
      first->unit_hash = cp_load64 (unit);
      first->function = item / 2;
      CP_STORE (first->number, CP_FETCH_ADD (__gcov_time_profiler_counter, 1) + 1);
    }
}

static struct cp_reader
own_reader (const unsigned char *start)
{
  return cp_reader_over ((struct cp_bytes){ start, UINT32_MAX });
}

__attribute__ ((used)) uintptr_t
cp_enter_function (const unsigned char *list)
{
  struct cp_reader reader = own_reader (list);
  number_functions (NULL, &reader);
  uint64_t *entry_slot = (uint64_t *)cp_follow (reader.next) + 1, slot_value = 0;
  uintptr_t block = find_block (reader.next, &slot_value);
  if (slot_value && CP_LOAD (*entry_slot) != slot_value)
    {
      reader = own_reader (list);
      number_functions (cp_process.arena, &reader);
      CP_STORE (*entry_slot, slot_value);
    }
  return block;
}

__attribute__ ((used)) void
cp_first_run (const unsigned char *list, uintptr_t block)
{
  struct cp_reader reader = own_reader (list);
  uint64_t *word = (uint64_t *)(block - CP_BLOCK_BIAS) + cp_read_varint (&reader);
  number_functions (CP_LOAD (cp_process.arena), &reader);
  if (block != (uintptr_t)cp_scratch + CP_BLOCK_BIAS)
    *word = UINT64_MAX;
}

/* Visits every entry slot, and each thread's copy of every word that is not an arc counter.  */
void
cp_for_each_word (struct cp_arena *arena, void (*visit) (unsigned kind, uint64_t *, void *),
                  void *context)
{
  const struct cp_note *notes = (const struct cp_note *)arena->notes.address;
  const struct cp_shard *shards = (const struct cp_shard *)arena->shards.address;
  uint64_t shard_count = cp_array_length (&arena->shards);
  for (uint64_t n = 0, count = cp_array_length (&arena->notes); n < count; n++)
    {
      const unsigned char *start = (const unsigned char *)CP_LOAD (notes[n].map);
      if (!start)
        continue;
      struct cp_map map = cp_map_open_own (start);
      if (map.flags & CP_MAP_ENTRY_SLOT)
        visit (CP_FIRST_RUN,
               (cp_is_live () ? (uint64_t *)cp_load64 (start - 8) : (uint64_t *)cp_follow (start))
                   + 1,
               context);
      while (cp_map_next (&map))
        for (uint64_t i = 0; i < shard_count && map.kind != CP_ARCS; i++)
          if (CP_LOAD (shards[i].base))
            visit (map.kind, (uint64_t *)(shards[i].base + notes[n].offset) + map.word, context);
    }
}

static void
clear_if_unsubtractable (unsigned kind, uint64_t *word, void *unused)
{
  (void)unused;
  if ((cp_kind_rule (kind) == CP_OR || kind == CP_FIRST_RUN) && *word)
    CP_STORE (*word, 0);
}

/* Bit sets and first-run numbers have no baseline to subtract.  */
void
cp_clear_unsubtractable (struct cp_arena *arena)
{
  struct cp_first_run *first_runs = (struct cp_first_run *)arena->first_runs.address;
  for (uint64_t i = cp_array_length (&arena->first_runs); i-- > 0;)
    CP_STORE (first_runs[i].number, 0);
  CP_STORE (arena->first_runs.length, 0);
  cp_clear_section (cp_seen_start, CP_SECTION_SIZE (seen));
  cp_for_each_word (arena, clear_if_unsubtractable, NULL);
}
