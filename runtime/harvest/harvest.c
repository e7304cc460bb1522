/* Sum each trained block over the shards, and credit the logical counters that its map names.
   SPDX-License-Identifier: MIT-0  */
#include "harvest.h"
#include "base/heat.h"
#include "abi/map.h"
#include "base/atomic.h"

/* Tables grow by a factor, so no real chain is longer.  */
#define CP_TABLE_CHAIN_MAX 16

struct harvester
{
  const struct cp_harvest *job;
  struct cp_counts *counts;
  bool gained, has_one_shard;
  uint64_t steps_left; /* Damaged lists may go round in circles.  */

  /* The block at hand, and its words' sums now and before.  */
  uint64_t first_shard, distance;
  const uint64_t *sums, *before;
  struct cp_writer spare_sums;

  struct cp_owner owner;
  struct cp_function *function; /* That one, once it is needed.  */
  uint64_t first_run;           /* Its number, if it turns out to have counted.  */

  /* That function's vector that was credited last.  */
  uint64_t *values, length;
  unsigned kind;
};

static inline uint64_t
gain_over (uint64_t now, uint64_t before)
{
  return now > before ? now - before : 0;
}

static bool
may_step (struct harvester *harvester, uint64_t steps)
{
  harvester->steps_left = gain_over (harvester->steps_left, steps);
  return harvester->steps_left;
}

static uint64_t
shard_after (struct harvester *harvester, uint64_t address)
{
  const struct cp_shard *shard = cp_view_at (&harvester->job->view, address, sizeof *shard);
  return shard && may_step (harvester, 1) ? shard->next : 0;
}

#define FOR_EACH_SHARD(shard, harvester)                                                           \
  for (uint64_t shard = (harvester)->first_shard; shard; shard = shard_after (harvester, shard))

static inline uint64_t
word_address (const struct harvester *harvester, uint64_t shard, uint64_t word)
{
  return shard - (harvester->distance - word) * 8;
}

static inline void
select_function (struct harvester *harvester, struct cp_owner owner, uint64_t first_run)
{
  harvester->owner = owner;
  harvester->function = NULL;
  harvester->first_run = first_run;
  harvester->length = 0;
}

static bool
is_accepted (const struct harvester *harvester, unsigned kind, uint64_t index)
{
  const struct cp_harvest *job = harvester->job;
  return !job->accepts
         || job->accepts (job->context, harvester->owner.unit_hash, harvester->owner.function, kind,
                          index);
}

/* Null if the selected function has no such counter.  */
static struct cp_function *
owner_of (struct harvester *harvester, unsigned kind, uint64_t index)
{
  if (!harvester->counts || !is_accepted (harvester, kind, index))
    return NULL;
  if (harvester->function)
    return harvester->function;
  struct cp_function *function = harvester->function = cp_counts_function (
      harvester->counts, harvester->owner.unit_hash, harvester->owner.function);
  uint64_t *number = harvester->first_run && is_accepted (harvester, CP_FIRST_RUN, 0)
                         ? cp_counts_vector (harvester->counts, function, CP_FIRST_RUN, 1)
                         : NULL;
  if (number)
    *number = cp_combine (CP_EARLIEST, *number, harvester->first_run);
  return function;
}

static __attribute__ ((noinline)) bool
select_vector (struct harvester *harvester, unsigned kind, uint64_t index)
{
  struct cp_function *function = owner_of (harvester, kind, index);
  harvester->values
      = function ? cp_counts_vector (harvester->counts, function, kind, index + 1) : NULL;
  harvester->kind = kind;
  harvester->length = harvester->values ? index + 1 : 0;
  return harvester->values;
}

static inline void
credit_counter (struct harvester *harvester, unsigned kind, enum cp_rule rule, uint64_t index,
                uint64_t value)
{
  if ((kind == harvester->kind && index < harvester->length)
      || select_vector (harvester, kind, index))
    harvester->values[index] = cp_combine (rule, harvester->values[index], value);
}

static void
credit_value (struct harvester *harvester, unsigned kind, uint64_t site, uint64_t value,
              uint64_t count, uint64_t total)
{
  /* As with libgcov, a call to an uninstrumented function is not even part of the total.  */
  if (!total || (kind == CP_INDIRECT_CALL && !value))
    return;
  harvester->gained = true;
  struct cp_function *function = owner_of (harvester, kind, site);
  if (!function)
    return;
  cp_counts_add_total (harvester->counts, function, kind, site, total, false);
  cp_counts_add_top (harvester->counts, function, kind, site, value, count);
}

static void
harvest_table (struct harvester *harvester, unsigned kind, uint64_t index,
               const struct cp_entry *entries, uint64_t size)
{
  const struct cp_harvest *job = harvester->job;
  struct cp_entry_detail *detail = (struct cp_entry_detail *)(entries + size);
  for (const struct cp_entry *entry = entries; entry < entries + size; entry++, detail++)
    {
      /* In this order, an eviction under way never gives the new value the old one's count.  */
      uint64_t count = CP_LOAD (entry->count);
      if (!count)
        continue;
      uint64_t value = CP_LOAD (entry->value), id = CP_LOAD (detail->id);
      uint64_t inherited = CP_LOAD (detail->inherited), taken = detail->taken[job->parity];
      if (job->tally)
        detail->taken[!job->parity] = count;
      if (count <= taken)
        continue;
      if (kind == CP_INDIRECT_CALL)
        value = id || !job->target_id ? id : job->target_id (job->context, value);
      credit_value (harvester, kind, index, value,
                    gain_over (count, inherited > taken ? inherited : taken), count - taken);
    }
}

static inline uint64_t
gain_of (const struct harvester *harvester, uint64_t word)
{
  return gain_over (harvester->sums[word], harvester->before ? harvester->before[word] : 0);
}

static void
harvest_site (struct harvester *harvester, unsigned kind, uint64_t index, uint64_t word)
{
  const struct cp_view *view = &harvester->job->view;
  uint64_t zeros = gain_of (harvester, word + offsetof (struct cp_site, zeros) / 8);
  uint64_t others = gain_of (harvester, word + offsetof (struct cp_site, others) / 8);
  credit_value (harvester, kind, index, 0, zeros, zeros);
  credit_value (harvester, kind, index, UINT64_MAX, 0, others);

  FOR_EACH_SHARD (shard, harvester)
  {
    uint64_t address = word_address (harvester, shard, word);
    const struct cp_site *site = cp_view_at (view, address, sizeof *site);
    int64_t table = site ? CP_LOAD (site->table) : 0;
    for (int depth = 0; table && depth < CP_TABLE_CHAIN_MAX; depth++)
      {
        const struct cp_table_head *head
            = cp_view_at (view, address + table - sizeof *head, sizeof *head);
        uint64_t size = head && head->size <= CP_TABLE_SIZE_MAX ? head->size : 0;
        const struct cp_entry *entries = cp_view_at (
            view, address + table, size * (sizeof *entries + sizeof (struct cp_entry_detail)));
        if (!size || !entries || !may_step (harvester, size))
          break;
        harvest_table (harvester, kind, index, entries, size);
        table = head->previous;
      }
  }
}

/* Writing the same bits twice does no harm, so they need no subtraction.  */
static void
harvest_bits (struct harvester *harvester, unsigned kind, uint64_t index, uint64_t word)
{
  uint64_t bits = 0;
  FOR_EACH_SHARD (shard, harvester)
  {
    const uint64_t *copy
        = cp_view_at (&harvester->job->view, word_address (harvester, shard, word), 8);
    bits |= copy ? CP_LOAD (*copy) : 0;
  }
  if (bits)
    credit_counter (harvester, kind, CP_OR, index, bits);
}

static __attribute__ ((noinline)) void
credit_other (struct harvester *harvester, unsigned kind, uint64_t index, uint64_t word,
              uint64_t constant)
{
  enum cp_rule rule = cp_kind_rule (kind);
  uint64_t gain = rule == CP_SUM ? gain_of (harvester, word) : 0;
  if (gain && kind < CP_CONSTANT_VALUE)
    credit_counter (harvester, kind, CP_SUM, index, gain);
  else if (gain)
    credit_value (harvester, kind == CP_CONSTANT_CALL ? CP_INDIRECT_CALL : CP_TOP_VALUE, index,
                  constant, gain, gain);
  else if (rule == CP_TOP)
    harvest_site (harvester, kind, index, word);
  else if (rule == CP_OR)
    harvest_bits (harvester, kind, index, word);
}

static __attribute__ ((noinline)) void
credit_block (struct harvester *harvester, struct cp_map map)
{
  struct cp_numbers numbers = { 0 };
  bool arcs_only = harvester->job->arcs_only;
  if (map.flags & CP_MAP_NUMBERED && !arcs_only)
    __builtin_memcpy (&numbers, harvester->sums, sizeof numbers);
  if (map.self && numbers.own && (!harvester->before || harvester->before[0] != harvester->sums[0]))
    {
      select_function (harvester, cp_map_owner (&map, map.self - 1), numbers.own);
      owner_of (harvester, CP_FIRST_RUN, 0);
    }

  const uint64_t *sums = harvester->sums, *before = harvester->before;
  while (cp_map_next (&map))
    {
      if (map.new_function)
        select_function (harvester, cp_map_owner (&map, map.owner),
                         map.place && numbers.inlined ? numbers.inlined + map.place - 1 : 0);
      if (map.kind != CP_ARCS)
        {
          if (!arcs_only)
            credit_other (harvester, map.kind, map.index, map.word, map.constant);
          continue;
        }
      uint64_t gain = gain_over (sums[map.word], before ? before[map.word] : 0);
      if (gain)
        credit_counter (harvester, CP_ARCS, CP_SUM, map.index, gain);
    }
}

/* TALLY, unless it is null, gets the sums.  Null if memory ran out.  */
static const uint64_t *
sum_block (struct harvester *harvester, uint64_t *tally, uint64_t words)
{
  const struct cp_view *view = &harvester->job->view;
  const uint64_t *only
      = !tally && harvester->has_one_shard
            ? cp_view_at (view, word_address (harvester, harvester->first_shard, 0), words * 8)
            : NULL;
  if (only && may_step (harvester, words))
    return only;
  uint64_t *sums
      = tally ? tally : (uint64_t *)cp_writer_reserve (&harvester->spare_sums, words * 8);
  if (!sums)
    return NULL;
  bool started = false;
  FOR_EACH_SHARD (shard, harvester)
  {
    const uint64_t *copy = cp_view_at (view, word_address (harvester, shard, 0), words * 8);
    if (!copy || !may_step (harvester, words))
      continue;
    for (uint64_t i = 0; i < words; i++)
      sums[i] = (started ? sums[i] : 0) + __atomic_load_n (&copy[i], __ATOMIC_RELAXED);
    started = true;
  }
  if (!started)
    __builtin_memset (sums, 0, words * 8);
  return sums;
}

static bool
has_changed (const struct harvester *harvester, uint64_t words)
{
  for (uint64_t i = 0; i < words; i++)
    if (harvester->sums[i] != (harvester->before ? harvester->before[i] : 0))
      return true;
  return false;
}

CP_OFTEN bool
cp_harvest (const struct cp_harvest *job, struct cp_counts *counts)
{
  const struct cp_view *view = &job->view;
  struct harvester harvester = { .job = job,
                                 .counts = counts,
                                 .steps_left = view->file.data ? view->file.size : UINT64_MAX,
                                 .first_shard = CP_LOAD (view->arena->shards),
                                 .spare_sums.pool = counts ? counts->pool : NULL };
  harvester.has_one_shard
      = harvester.first_shard && !shard_after (&harvester, harvester.first_shard);
  const struct cp_note *note;
  for (uint64_t address = CP_LOAD (view->arena->notes); address; address = note->next)
    {
      struct cp_bytes rest = cp_view_rest (view, address);
      if (rest.size <= sizeof *note)
        break;
      note = (const struct cp_note *)rest.data;
      struct cp_map map = cp_map_open (note->map, rest.size - sizeof *note);
      if (!may_step (&harvester, 1 + map.size / 8))
        break;
      if (!map.words || map.words > note->distance
          || (job->tally && note->distance > job->tally_words))
        continue;

      uint64_t position = note->distance - map.words;
      harvester.distance = note->distance;
      harvester.sums = sum_block (&harvester, job->tally ? job->tally + position : NULL, map.words);
      if (!harvester.sums)
        break;
      harvester.before = note->distance <= job->since.size / 8
                             ? (const uint64_t *)job->since.data + position
                             : NULL;
      bool changed = has_changed (&harvester, map.words);
      harvester.gained |= changed;
      if ((changed && counts) || (map.flags & CP_MAP_UNSUMMED && !job->arcs_only))
        credit_block (&harvester, map);
    }
  return harvester.gained;
}
