/* Sum each trained block over the shards, and credit the logical counters that its map names.
   SPDX-License-Identifier: MIT-0  */
#include "harvest.h"
#include "abi/map.h"

#define CP_READ(place) __atomic_load_n (&(place), __ATOMIC_ACQUIRE)

/* Tables grow by a factor, so no real chain is longer.  */
#define CP_TABLE_CHAIN_MAX 16

struct shard_view
{
  uint64_t base;
  const unsigned char *written_pages;
};

struct harvester
{
  const struct cp_harvest *job;
  struct cp_counts *counts;
  uint64_t unit_hash, function_index;
  struct cp_function *function; /* That one, once it is needed.  */

  /* That function's vector that was credited last.  */
  uint64_t *values, length;
  unsigned kind;
};

static void
select_function (struct harvester *harvester, uint64_t unit_hash, uint64_t index)
{
  harvester->unit_hash = unit_hash;
  harvester->function_index = index;
  harvester->function = NULL;
  harvester->length = 0;
}

/* Null if the selected function has no such counter.  */
static struct cp_function *
owner_of (struct harvester *harvester, unsigned kind, uint64_t index)
{
  const struct cp_harvest *job = harvester->job;
  if (job->accepts
      && !job->accepts (job->context, harvester->unit_hash, harvester->function_index, kind, index))
    return NULL;
  if (!harvester->function)
    harvester->function
        = cp_counts_function (harvester->counts, harvester->unit_hash, harvester->function_index);
  return harvester->function;
}

static __attribute__ ((noinline)) bool
select_vector (struct harvester *harvester, unsigned kind, uint64_t index)
{
  harvester->values
      = cp_counts_vector (harvester->counts, owner_of (harvester, kind, index), kind, index + 1);
  harvester->kind = kind;
  harvester->length = harvester->values ? index + 1 : 0;
  return harvester->values;
}

static inline void
credit_counter (struct harvester *harvester, unsigned kind, uint64_t index, uint64_t value)
{
  if ((kind == harvester->kind && index < harvester->length)
      || select_vector (harvester, kind, index))
    harvester->values[index] = cp_combine (cp_kind_rule (kind), harvester->values[index], value);
}

static void
credit_value (struct harvester *harvester, unsigned kind, uint64_t site, uint64_t value,
              uint64_t count, uint64_t total)
{
  /* As with libgcov, a call to an uninstrumented function is not even part of the total.  */
  if (!total || (kind == CP_INDIRECT_CALL && !value))
    return;
  struct cp_function *function = owner_of (harvester, kind, site);
  if (!function)
    return;
  cp_counts_add_total (harvester->counts, function, kind, site, total, false);
  cp_counts_add_top (harvester->counts, function, kind, site, value, count);
}

static __attribute__ ((noinline)) void
harvest_site (struct harvester *harvester, unsigned kind, uint64_t index,
              const struct cp_site *site)
{
  const struct cp_harvest *job = harvester->job;
  uint64_t zeros = CP_READ (site->zeros);
  credit_value (harvester, kind, index, 0, zeros, zeros);

  uint64_t address = (uintptr_t)site - job->view.base + job->view.origin;
  int64_t table = CP_READ (site->table);
  for (int depth = 0; table && depth < CP_TABLE_CHAIN_MAX; depth++)
    {
      const struct cp_table_head *head
          = cp_view_words (&job->view, address + table - sizeof *head, sizeof *head / 8);
      uint64_t size = head && head->size <= CP_TABLE_SIZE_MAX ? head->size : 0;
      const struct cp_entry *entries
          = cp_view_words (&job->view, address + table, size * sizeof *entries / 8);
      if (!size || !entries)
        return;
      for (const struct cp_entry *entry = entries; entry < entries + size; entry++)
        {
          /* In this order, an eviction under way never gives the new value the old one's count.  */
          uint64_t count = CP_READ (entry->count);
          if (!count)
            continue;
          uint64_t value = CP_READ (entry->value), id = CP_READ (entry->id);
          uint64_t inherited = CP_READ (entry->inherited);
          if (kind == CP_INDIRECT_CALL)
            value = id || !job->target_id ? id : job->target_id (value);
          credit_value (harvester, kind, index, value, count > inherited ? count - inherited : 0,
                        count);
        }
      table = head->previous;
    }
}

static inline uint64_t
combine_copies (enum cp_rule rule, const uint64_t *const *copies, size_t copy_count, uint64_t word)
{
  uint64_t value = __atomic_load_n (&copies[0][word], __ATOMIC_RELAXED);
  for (size_t i = 1; i < copy_count; i++)
    value = cp_combine (rule, value, __atomic_load_n (&copies[i][word], __ATOMIC_RELAXED));
  return value;
}

static __attribute__ ((noinline)) void
harvest_block (struct harvester *harvester, struct cp_map map, const uint64_t *const *copies,
               size_t copy_count)
{
  while (cp_map_next (&map))
    {
      unsigned kind = map.kind;
      if (map.new_function)
        select_function (harvester, map.unit_hash, map.function);
      enum cp_rule rule = kind == CP_ARCS ? CP_SUM : cp_kind_rule (kind);
      if (rule == CP_TOP)
        for (size_t i = 0; i < copy_count; i++)
          harvest_site (harvester, kind, map.index, (const struct cp_site *)(copies[i] + map.word));
      else if (rule == CP_SUM || (rule == CP_OR && !harvester->job->sums_only))
        {
          uint64_t value = combine_copies (rule, copies, copy_count, map.word);
          if (value && kind < CP_CONSTANT_VALUE)
            credit_counter (harvester, kind, map.index, value);
          else if (value)
            credit_value (harvester, kind == CP_CONSTANT_CALL ? CP_INDIRECT_CALL : CP_TOP_VALUE,
                          map.index, map.constant, value, value);
        }
    }
}

static bool
may_be_written (const struct cp_harvest *job, const struct shard_view *shard, uint64_t offset,
                uint64_t words)
{
  if (!shard->written_pages)
    return true;
  for (uint64_t page = offset / job->page_size; page * job->page_size < offset + words * 8; page++)
    if (shard->written_pages[page] & 1)
      return true;
  return false;
}

/* Every array's items are two words.  */
static const void *
array_items (const struct cp_harvest *job, const struct cp_array *array, uint64_t *length)
{
  *length = cp_array_length (array);
  const void *items
      = *length <= UINT32_MAX ? cp_view_words (&job->view, array->address, *length * 2) : NULL;
  *length = items ? *length : 0;
  return items;
}

static void
harvest_blocks (struct harvester *harvester)
{
  const struct cp_harvest *job = harvester->job;
  struct cp_pool *pool = harvester->counts->pool;
  uint64_t note_count, shard_count;
  const struct cp_note *notes = array_items (job, &job->arena->notes, &note_count);
  const struct cp_shard *shards = array_items (job, &job->arena->shards, &shard_count);
  uint64_t used = cp_array_length (&job->arena->blocks);
  if (!notes || !shard_count || shard_count > CP_SHARDS_MAX)
    return;

  struct shard_view *views = cp_pool_allocate (pool, shard_count * sizeof *views);
  const uint64_t **copies = cp_pool_allocate (pool, shard_count * sizeof *copies);
  if (!views || !copies)
    return;
  for (size_t i = 0; i < shard_count; i++)
    {
      views[i].base = CP_READ (shards[i].base);
      if (job->written_pages && views[i].base)
        views[i].written_pages = job->written_pages (pool, views[i].base, used);
    }

  uint64_t bytes_left = used;
  for (const struct cp_note *note = notes; note < notes + note_count; note++)
    {
      uint64_t address = CP_READ (note->map), offset = address - job->view.origin;
      if (!address || offset >= job->view.size)
        continue;
      uint64_t limit = job->view.size - offset;
      struct cp_map map = cp_map_open ((const unsigned char *)(job->view.base + offset),
                                       limit < UINT32_MAX ? limit : UINT32_MAX);
      uint64_t words = map.words;
      if (note->offset > used || words * 8 > used - note->offset || words * 8 > bytes_left)
        continue;
      bytes_left -= words * 8;

      size_t copy_count = 0;
      for (size_t i = 0; i < shard_count; i++)
        if (views[i].base && may_be_written (job, &views[i], note->offset, words)
            && (copies[copy_count]
                = cp_view_words (&job->view, views[i].base + note->offset, words)))
          copy_count++;
      if (copy_count)
        harvest_block (harvester, map, copies, copy_count);
    }
}

void
cp_harvest (const struct cp_harvest *job, struct cp_counts *counts)
{
  struct harvester harvester = { .job = job, .counts = counts };
  harvest_blocks (&harvester);
  if (job->sums_only)
    return;

  uint64_t length;
  const struct cp_first_run *first_runs = array_items (job, &job->arena->first_runs, &length);
  for (uint64_t i = 0; i < length; i++)
    {
      uint32_t number = CP_READ (first_runs[i].number);
      select_function (&harvester, first_runs[i].unit_hash, first_runs[i].function);
      if (number)
        credit_counter (&harvester, CP_FIRST_RUN, 0, number);
    }
}
