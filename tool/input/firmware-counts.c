/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "firmware-counts.h"
#include "abi/bare.h"
#include "abi/map.h"

static const char bad_maps[] = "does not fit the maps in the ELF file, which must be damaged";
static const char bad_words[] = "holds values that no counter can have, so that memory was "
                                "overwritten or never cleared";

struct block
{
  struct cp_map map;
  const uint64_t *words;
};

struct crediting
{
  const struct firmware *firmware;
  struct cp_counts *counts;
  uint64_t clock; /* The last first-run number given out.  */

  struct cp_owner owner;
  uint64_t first_run; /* The owner's, if it turns out to have counted.  */
};

static bool
is_site (unsigned kind)
{
  return cp_kind_rule (kind) == CP_TOP;
}

/* Steps to the next entry, and sets *WORD and *END to where it lies in a bare block.  */
static bool
next_entry (struct cp_map *map, size_t *word, size_t *end)
{
  uint64_t unexplained = map->next_word;
  if (!cp_map_next (map))
    return false;
  if (map->word == unexplained)
    *word = *end;
  *end = *word + (is_site (map->kind) ? CP_BARE_SITE_WORDS : 1);
  return true;
}

static bool
list_blocks (const struct firmware_object *object, const uint64_t *words, GArray *blocks)
{
  size_t used = 0;
  for (size_t at = 0; at < object->maps.size;)
    {
      struct cp_map map = cp_map_open (object->maps.data + at, object->maps.size - at);
      if (!map.words)
        return false;
      g_array_append_vals (blocks, &(struct block){ map, words + used }, 1);
      size_t word = 0, end = map.next_word, most = end;
      while (next_entry (&map, &word, &end))
        most = MAX (most, end);
      if ((used += most) > object->words)
        return false;
      at += map.size + map.size % 2;
    }
  return used == object->words;
}

static uint64_t
first_run_of (const struct block *block)
{
  return block->map.flags & CP_MAP_NUMBERED ? block->words[0] : 0;
}

static int
by_first_run (const void *a, const void *b)
{
  return COMPARE (first_run_of (a), first_run_of (b));
}

static struct cp_function *
owner_of (struct crediting *job)
{
  struct cp_function *function
      = cp_counts_function (job->counts, job->owner.unit_hash, job->owner.function);
  if (job->first_run)
    {
      uint64_t *number = cp_counts_vector (job->counts, function, CP_FIRST_RUN, 1);
      *number = cp_combine (CP_EARLIEST, *number, job->first_run);
    }
  return function;
}

static void
credit_value (struct crediting *job, unsigned kind, size_t site, uint64_t value, uint64_t count,
              uint64_t total)
{
  if (!total)
    return;
  struct cp_function *function = owner_of (job);
  cp_counts_add_total (job->counts, function, kind, site, total, false);
  cp_counts_add_top (job->counts, function, kind, site, value, count);
}

/* As with libgcov, a call to an uninstrumented function is not even part of the total.  */
static void
credit_site (struct crediting *job, unsigned kind, size_t index, const struct cp_bare_site *site)
{
  uint64_t others = site->total;
  for (const struct cp_bare_pair *pair = site->pairs; pair < site->pairs + CP_BARE_SITE_VALUES;
       pair++)
    {
      if (!pair->code)
        continue;
      /* A pair may have been read after its total, and have grown meanwhile.  */
      uint64_t count = MIN (pair->count, others);
      uint64_t value = (pair->code - 1) >> 1 ^ -((pair->code - 1) & 1);
      others -= count;
      const struct call_target *target
          = cp_table_find (&job->firmware->targets, value & job->firmware->address_mask, 0);
      if (kind == CP_TOP_VALUE || target)
        credit_value (job, kind, index, kind == CP_TOP_VALUE ? value : target->id, count, count);
    }
  credit_value (job, kind, index, 0, 0, others);
}

static const char *
credit_entry (struct crediting *job, const struct cp_map *map, const uint64_t *word)
{
  enum cp_rule rule = cp_kind_rule (map->kind);
  if (map->index >= CP_UNIT_COUNTERS_MAX / 2)
    return bad_maps;
  /* An average's sum is of sizes, which can be anything.  */
  if (*word > CP_COUNT_MAX && rule != CP_OR && map->kind != CP_AVERAGE)
    return bad_words;
  if (is_site (map->kind))
    credit_site (job, map->kind, map->index, (const struct cp_bare_site *)word);
  else if (map->kind >= CP_CONSTANT_VALUE)
    credit_value (job, map->kind == CP_CONSTANT_CALL ? CP_INDIRECT_CALL : CP_TOP_VALUE, map->index,
                  map->constant, *word, *word);
  else if (*word)
    {
      uint64_t *values = cp_counts_vector (job->counts, owner_of (job), map->kind, map->index + 1);
      values[map->index] = cp_combine (rule, values[map->index], *word);
    }
  return NULL;
}

/* The functions inlined into one get the numbers after its own.  */
static const char *
credit_block (struct crediting *job, const struct block *block)
{
  struct cp_map map = block->map;
  bool has_run = first_run_of (block);
  if (first_run_of (block) > UINT32_MAX)
    return bad_words;
  if (has_run && map.self)
    {
      job->owner = cp_map_owner (&map, map.self - 1);
      job->first_run = ++job->clock;
      owner_of (job);
    }
  const char *problem = NULL;
  for (size_t word = 0, end = map.next_word; !problem && next_entry (&map, &word, &end);)
    {
      if (map.new_function)
        {
          job->owner = cp_map_owner (&map, map.owner);
          job->first_run = has_run && map.place ? job->clock + map.place : 0;
        }
      problem = credit_entry (job, &map, block->words + word);
    }
  job->clock += has_run ? map.inlined_count : 0;
  return problem;
}

const char *
firmware_counts (const struct firmware *firmware, const uint64_t *words, struct cp_counts *counts)
{
  g_autoptr (GArray) blocks = g_array_new (false, false, sizeof (struct block));
  for (EACH_ELEMENT (struct firmware_object, object, firmware->objects))
    {
      if (!list_blocks (object, words, blocks))
        return bad_maps;
      words += object->words;
    }
  g_array_sort (blocks, by_first_run);
  struct crediting job = { .firmware = firmware, .counts = counts };
  const char *problem = NULL;
  for (EACH_ELEMENT (struct block, block, blocks))
    problem = problem ?: credit_block (&job, block);
  return problem;
}
