/* A slot is 0, or disarmed, with its block's distance in bytes; or armed, with what the lookup
   needs.  SPDX-License-Identifier: MIT-0  */
#include "blocks.h"
#include "base/heat.h"
#include "abi/map.h"
#include "base/atomic.h"
#include "heap.h"
#include "shards.h"

#define CP_ARMED_LEAST ((uint64_t)1 << 48)

/* An atomic block's slot is doubled, which must carry.  */
#define CP_ATOMIC_TAG ((uint64_t)1 << 63)

static inline uint64_t *
slots_of (const unsigned char *map)
{
  return (uint64_t *)((uintptr_t)map + (int32_t)cp_load32 (map));
}

static inline uint64_t *
noted_slots (const struct cp_instance *instance, const struct cp_note *note)
{
  return slots_of (instance->maps.data + note->source);
}

static inline struct cp_map
open_own_map (const unsigned char *copy)
{
  return cp_map_open (copy, UINT32_MAX);
}

static uint64_t
distance_in (const struct cp_counting *counting, uint64_t slot)
{
  if (slot & CP_ATOMIC_TAG)
    return ((uintptr_t)counting->first_shard + CP_BLOCK_BIAS - 2 * slot) / 8;
  return (slot < CP_ARMED_LEAST ? slot : CP_BLOCK_BIAS - CP_WORD_TAG - slot) / 8;
}

static struct cp_note *
make_note (struct cp_instance *instance, const unsigned char *source, size_t map_size)
{
  size_t size = (sizeof (struct cp_note) + map_size + 7) & -8;
  /* There is room for every note, but not for those of threads that lose a race.  */
  struct cp_note *note = cp_take_from (&instance->counting->notes, size);
  if (!note && !(note = cp_allocate (instance, size)))
    return NULL;
  note->source = source - instance->maps.data;
  __builtin_memcpy (note->map, source + CP_MAP_LINK_SIZE, map_size);
  return note;
}

/* A block is placed by adding its note to the list.  Whoever would add another first sets the slot
   of the last, so no block is placed twice, and a shard never needs more than the sum of all.  */
static uint64_t
place_mapped_block (struct cp_instance *instance, const unsigned char *source,
                    const struct cp_map *map)
{
  struct cp_arena *arena = instance->counting->arena;
  for (struct cp_note *note = NULL;;)
    {
      uint64_t head = CP_LOAD (arena->notes);
      const struct cp_note *last = (const struct cp_note *)head;
      uint64_t unset = 0;
      if (last && !CP_LOAD (*noted_slots (instance, last)))
        CP_SWAP_IF (*noted_slots (instance, last), &unset, last->distance * (uint64_t)8);
      uint64_t slot = CP_LOAD (*slots_of (source));
      if (slot)
        return distance_in (instance->counting, slot);
      if (!note && !(note = make_note (instance, source, map->size)))
        return 0;
      if (map->flags & CP_MAP_PINNED)
        instance->has_pinned_blocks = true;
      if (map->flags & CP_MAP_ATOMIC)
        instance->has_atomic_blocks = true;
      note->next = head;
      note->distance = (last ? last->distance : 0) + map->words;
      CP_SWAP_IF (arena->notes, &head, (uintptr_t)note);
    }
}

uint64_t
cp_place_block (struct cp_instance *instance, const unsigned char *source)
{
  struct cp_map map = open_own_map (source + CP_MAP_LINK_SIZE);
  return place_mapped_block (instance, source, &map);
}

/* The functions inlined into this one get the numbers after its own, whether or not they run.  */
static void
number_functions (int64_t *clock, struct cp_numbers *numbers, const struct cp_map *map,
                  bool on_entry)
{
  uint32_t own = on_entry && map->self && !CP_LOAD (numbers->own);
  uint32_t inlined = CP_LOAD (numbers->inlined) ? 0 : map->inlined_count;
  if (!own && !inlined)
    return;
  uint32_t first = CP_FETCH_ADD (*clock, own + inlined) + 1;
  if (own)
    CP_SWAP_IF (numbers->own, &(uint32_t){ 0 }, first);
  if (inlined)
    CP_SWAP_IF (numbers->inlined, &(uint32_t){ 0 }, first + own);
}

uintptr_t
cp_block_pointer (struct cp_instance *instance, const unsigned char *source, bool on_entry,
                  bool arm)
{
  struct cp_counting *counting = instance->counting;
  struct cp_map map = open_own_map (source + CP_MAP_LINK_SIZE);
  uint64_t *slots = slots_of (source);
  struct cp_shard *shard
      = map.flags & CP_MAP_ATOMIC ? counting->first_shard : cp_own_shard (instance);
  if (!shard)
    shard = cp_claim_shard (instance);
  /* The lookup must have read another word, as code that is not PIC does in a library.  */
  else if (CP_LOAD (slots[on_entry]) >= CP_ARMED_LEAST && !(map.flags & CP_MAP_ATOMIC))
    cp_keep_shard (instance, shard);

  bool is_new = !CP_LOAD (*slots);
  uint64_t distance = place_mapped_block (instance, source, &map) * 8;
  if (!distance)
    {
      counting->arena->lost = true;
      return (uintptr_t)instance->halves[!instance->half] + CP_BLOCK_BIAS;
    }
  if (map.flags & CP_MAP_NUMBERED)
    {
      struct cp_numbers *numbers = (void *)((uintptr_t)counting->first_shard - distance);
      /* A page that is read first faults twice.  */
      if (is_new)
        CP_FETCH_ADD (numbers->own, 0);
      number_functions (instance->first_run_clock, numbers, &map, on_entry);
    }

  uintptr_t pointer = (uintptr_t)shard - distance + CP_BLOCK_BIAS;
  uint64_t armed = map.flags & CP_MAP_ATOMIC ? pointer / 2 | CP_ATOMIC_TAG : pointer - shard->word;
  /* An atomic block is found without a word, and so without a look at the canary.  */
  arm &= !(instance->canary && map.flags & CP_MAP_ATOMIC);
  for (unsigned i = 0; arm && i < (on_entry ? 2 : 1); i++)
    if (slots[i] != armed)
      CP_STORE (slots[i], armed);
  return pointer;
}

uint64_t
cp_words_in_use (const struct cp_arena *arena)
{
  const struct cp_note *last = (const struct cp_note *)CP_LOAD (arena->notes);
  return last ? last->distance : 0;
}

CP_OFTEN void
cp_disarm_blocks (struct cp_instance *instance)
{
  CP_FOR_EACH_NOTE (note, instance->counting->arena)
  {
    uint64_t *slots = noted_slots (instance, note);
    CP_STORE (slots[0], note->distance * (uint64_t)8);
    if (open_own_map (note->map).flags & CP_MAP_NUMBERED)
      CP_STORE (slots[1], 0);
  }
}

static void
visit_words (struct cp_arena *arena, uint64_t wanted_flags,
             void (*visit) (unsigned kind, uint64_t *, void *), void *context)
{
  CP_FOR_EACH_NOTE (note, arena)
  {
    struct cp_map map = open_own_map (note->map);
    while ((map.flags & wanted_flags) == wanted_flags && cp_map_next (&map))
      CP_FOR_EACH_SHARD (shard, arena)
    visit (map.kind, (uint64_t *)shard - note->distance + map.word, context);
  }
}

void
cp_for_each_word (struct cp_arena *arena, void (*visit) (unsigned kind, uint64_t *, void *),
                  void *context)
{
  visit_words (arena, 0, visit, context);
}

static void
clear_if_bit_set (unsigned kind, uint64_t *word, void *unused)
{
  (void)unused;
  if (cp_kind_rule (kind) == CP_OR && *word)
    CP_STORE (*word, 0);
}

void
cp_clear_unsubtractable (struct cp_instance *instance)
{
  struct cp_counting *counting = instance->counting;
  visit_words (counting->arena, CP_MAP_UNSUMMED, clear_if_bit_set, NULL);
  CP_FOR_EACH_NOTE (note, counting->arena)
  {
    uint64_t *numbers = (uint64_t *)counting->first_shard - note->distance;
    if (!(open_own_map (note->map).flags & CP_MAP_NUMBERED) || !*numbers)
      continue;
    CP_STORE (*numbers, 0);
    CP_STORE (noted_slots (instance, note)[0], note->distance * (uint64_t)8);
    CP_STORE (noted_slots (instance, note)[1], 0);
  }
}
