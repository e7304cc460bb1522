/* Top-value and indirect-call tables: what instrumented code does not find in a value's home entry.
   A table may be shared by threads, and a signal handler may come at any point.
   SPDX-License-Identifier: MIT-0  */
#include "runtime.h"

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

static __attribute__ ((noinline)) bool
grow_table (struct cp_site *site, int64_t old)
{
  struct cp_arena *arena = CP_LOAD (cp_process.arena);
  if (!arena || arena->lost)
    return false;
  uint64_t size = old ? site_table (site, old)->size * CP_TABLE_GROWTH : CP_TABLE_SIZE_FIRST;
  struct cp_table_head *table = cp_arena_allocate (sizeof *table + size * sizeof (struct cp_entry));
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

/* Null if the table should grow first.  */
static inline struct cp_entry *
find_entry (struct cp_table_head *table, uint64_t value, bool is_target)
{
  uint64_t mask = table->size - 1;
  uint64_t home = ((uint32_t)(value * CP_HASH_FACTOR) >> CP_HASH_SHIFT) / sizeof (struct cp_entry);
  bool evicts = table->used >= CP_EXACT_VALUES && table->used * 2 >= table->size;
  struct cp_entry *least = NULL;
  for (uint64_t step = 0; step < (evicts ? CP_EVICTION_WINDOW : table->size); step++)
    {
      uint64_t position = (home + step) & mask, unused = unused_value (position);
      struct cp_entry *entry = table_entries (table) + position;
      uint64_t found = CP_LOAD (entry->value);
      if (value == unused)
        continue;
      if (found == unused)
        {
          if (!evicts && table->used * 4 >= table->size * 3)
            return NULL;
          if (CP_SWAP_IF (entry->value, &found, value))
            {
              table->used++;
              entry->id = is_target ? cp_target_id (value) : 0;
              return entry;
            }
        }
      if (found == value)
        return step && table->size < CP_TABLE_SIZE_MAX
                       && ++table->collisions > table->size * CP_COLLISIONS_PER_ENTRY
                   ? NULL
                   : entry;
      if (!least || entry->count < least->count)
        least = entry;
    }
  if (!evicts)
    return NULL;
  CP_STORE (least->inherited, least->count);
  CP_STORE (least->id, is_target ? cp_target_id (value) : 0);
  CP_STORE (least->value, value);
  return least;
}

static inline void
count_in_site (struct cp_site *site, uint64_t value, uint64_t amount, bool is_target)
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
      if (table && (entry = find_entry (table, value, is_target)))
        {
          CP_FETCH_ADD (entry->count, amount);
          return;
        }
      if ((table && table->size == CP_TABLE_SIZE_MAX) || !grow_table (site, distance))
        return;
    }
}

__attribute__ ((used)) void
cp_count_value (struct cp_site *site, uint64_t value, uint64_t amount)
{
  count_in_site (site, value, amount, false);
}

__attribute__ ((used)) void
cp_count_target (struct cp_site *site, uint64_t address, uint64_t amount)
{
  count_in_site (site, address, amount, true);
}

static void
forget_in_site (unsigned kind, uint64_t *word, void *context)
{
  const uintptr_t *range = context;
  struct cp_site *site = (struct cp_site *)word;
  if (kind != CP_INDIRECT_CALL)
    return;
  for (struct cp_table_head *table = site_table (site, CP_LOAD (site->table)); table;
       table = site_table (site, table->previous))
    for (struct cp_entry *entry = table_entries (table);
         entry < table_entries (table) + table->size; entry++)
      if (entry->value >= range[0] && entry->value < range[1])
        {
          if (!entry->id && range[2])
            entry->id = cp_target_id (entry->value);
          CP_STORE (entry->value, CP_UNLOADED_TARGET);
        }
}

/* Another library may be loaded at these addresses, or just has been.  The counts stay.  */
void
cp_forget_targets (uintptr_t start, uintptr_t end, bool still_loaded)
{
  uintptr_t range[] = { start, end, still_loaded };
  if (cp_process.arena)
    cp_for_each_word (cp_process.arena, forget_in_site, range);
}
