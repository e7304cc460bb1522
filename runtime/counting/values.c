/* SPDX-License-Identifier: MIT-0  */
#include "values.h"
#include "base/atomic.h"
#include "blocks.h"
#include "heap.h"
#include "targets.h"

#define CP_TABLE_SIZE_FIRST 4
#define CP_TABLE_GROWTH 4

/* A site is exact up to this many values.  Past it, a new one replaces the least counted of the few
   entries from its home on and inherits its count, so a frequent value soon stays.  */
#define CP_EXACT_VALUES 128
#define CP_EVICTION_WINDOW 4

/* A table also grows when values away from home have cost this many misses per entry.  */
#define CP_COLLISIONS_PER_ENTRY 64

/* No function is at this address.  */
#define CP_UNLOADED_TARGET 1

#define FOR_EACH_TABLE(table, site)                                                                \
  for (struct cp_table_head *table = site_table (site, CP_LOAD ((site)->table)); table;            \
       table = site_table (site, table->previous))

/* An unused entry holds a value whose home is elsewhere, so the inline test never matches it.  */
static inline uint64_t
unused_value (uint64_t position)
{
  return position == 0 ? UINT64_MAX : 0;
}

static inline struct cp_table_head *
site_table (struct cp_site *site, int64_t distance)
{
  return distance ? (struct cp_table_head *)((uintptr_t)site + distance) - 1 : NULL;
}

static inline struct cp_entry *
table_entries (struct cp_table_head *table)
{
  return (struct cp_entry *)(table + 1);
}

static inline struct cp_entry_detail *
table_details (struct cp_table_head *table)
{
  return (struct cp_entry_detail *)(table_entries (table) + table->size);
}

static __attribute__ ((noinline)) bool
grow_table (struct cp_instance *instance, struct cp_site *site, int64_t old)
{
  struct cp_arena *arena = CP_LOAD (instance->counting->arena);
  if (!arena)
    return false;
  uint64_t size = old ? site_table (site, old)->size * CP_TABLE_GROWTH : CP_TABLE_SIZE_FIRST;
  struct cp_table_head *table = cp_allocate (
      instance,
      sizeof *table + size * (sizeof (struct cp_entry) + sizeof (struct cp_entry_detail)));
  if (!table)
    {
      arena->lost = true;
      return false;
    }
  table->previous = old;
  table->size = size;
  table_entries (table)->value = unused_value (0);
  if (CP_SWAP_IF (site->table, &old, (uintptr_t)(table + 1) - (uintptr_t)site))
    __atomic_fetch_or (&site->mask, (size - 1) * sizeof (struct cp_entry), __ATOMIC_RELEASE);
  return true;
}

/* Counts that a flush or a reset has taken are not lost by an eviction.  */
static inline uint64_t
weight_at (struct cp_table_head *table, uint64_t position)
{
  const uint64_t *taken = table_details (table)[position].taken;
  return table_entries (table)[position].count - (taken[0] > taken[1] ? taken[0] : taken[1]);
}

/* TARGETS_OF is null unless the values are call targets.  Null if the table should grow first.  */
static inline struct cp_entry *
find_entry (struct cp_table_head *table, uint64_t value, struct cp_instance *targets_of)
{
  struct cp_entry *entries = table_entries (table);
  struct cp_entry_detail *details = table_details (table);
  uint64_t home = ((uint32_t)(value * CP_HASH_FACTOR) >> CP_HASH_SHIFT) / sizeof *entries;
  bool evicts = table->used >= CP_EXACT_VALUES && table->used * 2 >= table->size;
  uint64_t least = UINT64_MAX;
  for (uint64_t step = 0; step < (evicts ? CP_EVICTION_WINDOW : table->size); step++)
    {
      uint64_t position = (home + step) & (table->size - 1), unused = unused_value (position);
      uint64_t found = CP_LOAD (entries[position].value);
      if (value == unused)
        continue;
      if (found == unused)
        {
          if (!evicts && table->used * 4 >= table->size * 3)
            return NULL;
          if (CP_SWAP_IF (entries[position].value, &found, value))
            {
              table->used++;
              details[position].id = targets_of ? cp_target_id (targets_of, value) : 0;
              return &entries[position];
            }
        }
      /* Its library has been loaded again.  */
      if (targets_of && found == CP_UNLOADED_TARGET
          && details[position].id == cp_target_id (targets_of, value)
          && CP_SWAP_IF (entries[position].value, &found, value))
        return &entries[position];
      if (found == value)
        return step && table->size < CP_TABLE_SIZE_MAX
                       && ++table->collisions > table->size * CP_COLLISIONS_PER_ENTRY
                   ? NULL
                   : &entries[position];
      if (evicts && (least == UINT64_MAX || weight_at (table, position) < weight_at (table, least)))
        least = position;
    }
  if (!evicts)
    return NULL;
  uint64_t id = targets_of ? cp_target_id (targets_of, value) : 0;
  if (!id || id != details[least].id)
    CP_STORE (details[least].inherited, entries[least].count);
  CP_STORE (details[least].id, id);
  CP_STORE (entries[least].value, value);
  return &entries[least];
}

void
cp_count_in_site (struct cp_instance *instance, struct cp_site *site, uint64_t value,
                  uint64_t amount, bool is_target)
{
  while (amount)
    {
      int64_t distance = CP_LOAD (site->table);
      struct cp_table_head *table = site_table (site, distance);
      struct cp_entry *entry = NULL;
      if (value == 0)
        {
          /* Zero can live only in the first entry.  */
          uint64_t unused = unused_value (0);
          if (table && CP_LOAD (table_entries (table)->value) == unused)
            CP_SWAP_IF (table_entries (table)->value, &unused, 0);
          CP_FETCH_ADD (site->zeros, amount);
          return;
        }
      if (table && (entry = find_entry (table, value, is_target ? instance : NULL)))
        {
          CP_FETCH_ADD (entry->count, amount);
          return;
        }
      if ((table && table->size == CP_TABLE_SIZE_MAX) || !grow_table (instance, site, distance))
        {
          if (!is_target || cp_target_id (instance, value))
            CP_FETCH_ADD (site->others, amount);
          return;
        }
    }
}

struct code_range
{
  uintptr_t start, end;
  struct cp_instance *caller; /* Null if the code is gone.  */
};

static void
forget_in_site (unsigned kind, uint64_t *word, void *context)
{
  const struct code_range *range = context;
  if (kind != CP_INDIRECT_CALL)
    return;
  FOR_EACH_TABLE (table, (struct cp_site *)word)
  for (uint64_t i = 0; i < table->size; i++)
    {
      uint64_t *value = &table_entries (table)[i].value, *id = &table_details (table)[i].id;
      if (*value < range->start || *value >= range->end)
        continue;
      if (!*id && range->caller)
        *id = cp_target_id (range->caller, *value);
      CP_STORE (*value, CP_UNLOADED_TARGET);
    }
}

void
cp_forget_targets (struct cp_instance *instance, uintptr_t start, uintptr_t end, bool still_loaded)
{
  if (instance->counting->arena)
    cp_for_each_word (instance->counting->arena, forget_in_site,
                      &(struct code_range){ start, end, still_loaded ? instance : NULL });
}

void
cp_clear_site (struct cp_site *site)
{
  site->zeros = site->others = 0;
  FOR_EACH_TABLE (table, site)
  for (uint64_t i = 0; i < table->size; i++)
    {
      table_entries (table)[i].count = 0;
      table_details (table)[i] = (struct cp_entry_detail){ .id = table_details (table)[i].id };
    }
}
