/* A half holds the arena, its notes, its first shard and its first heap, in that order.  A forked
   child takes the other half, so it needs no memory, and an old pointer can do it no harm.
   SPDX-License-Identifier: MIT-0  */
#include "arena.h"
#include "base/atomic.h"
#include "blocks.h"
#include "config/confinement.h"
#include "heap.h"
#include "os/mapped-file.h"
#include "os/memory.h"
#include "shards.h"
#include "store/side-file.h"

static size_t
whole_lines (size_t size)
{
  return (size + CP_CACHE_LINE - 1) & -CP_CACHE_LINE;
}

void
cp_divide_room (struct cp_instance *instance, unsigned char *room, size_t size)
{
  /* The page that the slots end in is theirs.  */
  unsigned char *start = (unsigned char *)cp_round_to_pages ((uintptr_t)room);
  instance->half_size = (room + size - start) / 2 & -CP_PAGE_SIZE_MAX;
  instance->halves[0] = start;
  instance->halves[1] = start + instance->half_size;

  size_t for_notes = instance->maps.size * CP_ROOM_PER_MAP_BYTE;
  size_t for_words = (size - CP_ROOM_SURPLUS (CP_PAGE_SIZE_MAX)) / 2 - for_notes;
  instance->notes_size = whole_lines (sizeof (struct cp_arena) + for_notes);
  instance->shard_size = whole_lines (for_words / CP_ROOM_PER_WORD * 8);
}

static struct cp_extent
extent_of_half (const struct cp_instance *instance, unsigned half)
{
  return (struct cp_extent){ (uintptr_t)instance->halves[half], instance->half_size / CP_SIDE_UNIT,
                             0 };
}

/* Fails only for a half that is still part of a side file.  */
static bool
clean_half (struct cp_instance *instance, unsigned half)
{
  if (instance->half_use[half] != CP_HALF_CLEAN
      && !cp_replace_by_zeros (instance->halves[half], instance->half_size))
    {
      if (instance->half_use[half] == CP_HALF_SHARED)
        return false;
      cp_clear_words (instance->halves[half], instance->half_size);
    }
  instance->half_use[half] = CP_HALF_CLEAN;
  return true;
}

static struct cp_bytes
between (uint64_t start, uint64_t end)
{
  return (struct cp_bytes){ (const unsigned char *)start, end - start };
}

static void
note_shared (struct cp_instance *instance, struct cp_side *side)
{
  instance->half_use[instance->half] = CP_HALF_SHARED;
  instance->counting->side = side;
}

/* One half always stays private, for a child that can map nothing.  */
static bool
map_half (struct cp_instance *instance, struct cp_side *side, struct cp_extent *extent,
          const struct cp_contents *contents)
{
  unsigned other = !instance->half;
  if ((instance->half_use[other] == CP_HALF_SHARED && !clean_half (instance, other))
      || !cp_side_map (side, extent, contents))
    return false;
  note_shared (instance, side);
  return true;
}

/* What a short run is likely to use of SIZE bytes.  */
static uint64_t
early_share (uint64_t size)
{
  return cp_round_to_pages (size / 16 < CP_MOST_WRITTEN_AHEAD ? size / 16 : CP_MOST_WRITTEN_AHEAD);
}

static bool
map_new_half (struct cp_instance *instance, struct cp_side *side, struct cp_extent *extent)
{
  /* A forked child may well run next to nothing.  */
  if (instance->process->image->is_forked)
    return map_half (instance, side, extent, NULL);
  /* A library with a word of its own is never unloaded.  */
  if (instance->survey.word_offset && cp_side_take_stock (side, extent))
    {
      instance->halves[0] = (unsigned char *)extent->address;
      note_shared (instance, side);
      return true;
    }
  uint64_t start = extent->address, end = start + instance->half_size;
  uint64_t head = (start + instance->notes_size + instance->shard_size) & -CP_PAGE_SIZE_MAX;
  const struct cp_contents soon_used
      = { .stretches
          = { between (start, start + early_share (instance->notes_size)),
              between (head - early_share (head - start), head + early_share (end - head)) } };
  return map_half (instance, side, extent,
                   instance->half_size > CP_MOST_WRITTEN_AHEAD ? &soon_used : NULL);
}

static void
make_arena_in (struct cp_instance *instance, unsigned half, struct cp_side *side)
{
  struct cp_counting *counting = instance->counting;
  instance->half = half;
  struct cp_extent extent = extent_of_half (instance, half);
  if (!side || !map_new_half (instance, side, &extent))
    {
      if (!clean_half (instance, half))
        clean_half (instance, instance->half = !half);
      instance->half_use[instance->half] = CP_HALF_PRIVATE;
      extent = extent_of_half (instance, instance->half);
    }

  struct cp_arena *arena = (struct cp_arena *)extent.address;
  uint64_t blocks = extent.address + instance->notes_size, head = blocks + instance->shard_size;
  /* A store, since a page that is read first faults twice.  */
  CP_STORE (arena->version, 0);
  counting->arena = arena;
  counting->notes = (struct cp_heap){ (uintptr_t)(arena + 1), blocks };
  counting->first_shard = cp_add_shard (arena, head, 0);
  cp_add_extent (
      instance, extent,
      (struct cp_heap){ head + sizeof (struct cp_shard), extent.address + instance->half_size });
}

void
cp_make_arena (struct cp_instance *instance, struct cp_side *side)
{
  bool is_first = instance->half_use[instance->half] == CP_HALF_CLEAN;
  make_arena_in (instance, is_first ? instance->half : !instance->half, side);
}

/* Gives the child empty memory where its thread's shard was in the parent.  */
static struct cp_shard *
adopt_shard (struct cp_instance *instance, uint64_t head, struct cp_extent extent)
{
  struct cp_counting *counting = instance->counting;
  struct cp_heap rest
      = { head + sizeof (struct cp_shard), extent.address + cp_extent_size (&extent) };
  if (head == (uintptr_t)counting->first_shard)
    return counting->first_shard;
  if (extent.address == (uintptr_t)counting->arena)
    counting->heaps[0] = rest;
  else
    {
      extent.offset = 0;
      if (counting->side ? !cp_side_map (counting->side, &extent, NULL)
                         : !cp_replace_by_zeros ((void *)extent.address, cp_extent_size (&extent)))
        return NULL;
      cp_add_extent (instance, extent, rest);
    }
  return cp_add_shard (counting->arena, head, 0);
}

void
cp_inherit_arena (struct cp_instance *instance, struct cp_side *side, struct cp_pool *scratch)
{
  unsigned half = instance->half;
  struct cp_writer sources = { .pool = scratch };
  CP_FOR_EACH_NOTE (note, (const struct cp_arena *)instance->halves[half])
  cp_write_u32 (&sources, note->source);
  uint64_t head = (uintptr_t)cp_own_shard (instance);
  struct cp_extent home = { 0 };
  for (unsigned i = 0; i < CP_EXTENTS_MAX && !home.size; i++)
    if (head - instance->extents[i].address < cp_extent_size (&instance->extents[i]))
      home = instance->extents[i];
  cp_forget_shards (instance);

  make_arena_in (instance, scratch->failed ? !half : half, side);
  struct cp_shard *shard
      = instance->half == half && home.size ? adopt_shard (instance, head, home) : NULL;
  if (instance->half != half || (home.size && !shard))
    instance->counting->arena->lost = true;
  for (size_t at = sources.size; at > 0 && instance->half == half; at -= 4)
    cp_place_block (instance, instance->maps.data + cp_load32 (sources.data + at - 4));
  if (shard)
    cp_give_shard (instance, shard);
}

void
cp_move_arena (struct cp_instance *instance, struct cp_side *side)
{
  struct cp_counting *counting = instance->counting;
  struct cp_arena *arena = counting->arena;
  for (uint32_t i = 0; i < counting->extent_count; i++)
    {
      struct cp_extent extent = { instance->extents[i].address, instance->extents[i].size, 0 };
      uint64_t end = CP_LOAD (counting->heaps[i].next);
      if (i == 0)
        {
          uint64_t blocks = (uintptr_t)counting->first_shard - cp_words_in_use (arena) * 8;
          const struct cp_contents kept
              = { true,
                  { between (extent.address, CP_LOAD (counting->notes.next)),
                    between (blocks, end) } };
          if (!map_half (instance, side, &extent, &kept))
            return;
        }
      else if (!cp_side_map (side, &extent,
                             &(struct cp_contents){ true, { between (extent.address, end) } }))
        side->header->incomplete = true;
      arena->extents[i] = instance->extents[i] = extent;
    }
}

void
cp_unmap_arena (struct cp_instance *instance, struct cp_side *side)
{
  for (uint32_t i = instance->counting->extent_count; i-- > 0;)
    {
      const struct cp_extent *extent = &instance->extents[i];
      if (side)
        cp_side_discard (side, extent);
      if (i > 0)
        cp_unmap_memory ((void *)extent->address, cp_extent_size (extent));
    }
}
