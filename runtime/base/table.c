/* SPDX-License-Identifier: MIT-0  */
#include "table.h"
#include "hash.h"

#define FIRST_CAPACITY 16

/* The start of every item.  */
struct __attribute__ ((may_alias)) key
{
  uint64_t major, minor;
};

/* The slot that holds the key, or the empty one that would.  */
static inline void **
find_slot (const struct cp_table *table, uint64_t major, uint64_t minor)
{
  /* Low bits, so that copying one table into a smaller one does not crowd a corner of it.  */
  for (size_t index = cp_mix (major + minor * 0x9e3779b97f4a7c15u);; index++)
    {
      void **slot = &table->slots[index & (table->capacity - 1)];
      const struct key *key = *slot;
      if (!key || (key->major == major && key->minor == minor))
        return slot;
    }
}

void *
cp_table_find (const struct cp_table *table, uint64_t major, uint64_t minor)
{
  return table->capacity ? *find_slot (table, major, minor) : NULL;
}

static bool
grow (struct cp_table *table, struct cp_pool *pool)
{
  struct cp_table larger
      = { .capacity = table->capacity ? 4 * table->capacity : FIRST_CAPACITY, table->count };
  larger.slots = cp_pool_allocate (pool, larger.capacity * sizeof (void *));
  if (!larger.slots)
    return false;
  CP_FOR_EACH (struct key, key, table)
    *find_slot (&larger, key->major, key->minor) = key;
  *table = larger;
  return true;
}

void *
cp_table_get (struct cp_table *table, struct cp_pool *pool, uint64_t major, uint64_t minor,
              size_t size)
{
  if (2 * table->count >= table->capacity && !grow (table, pool))
    return NULL;
  void **slot = find_slot (table, major, minor);
  if (!*slot && (*slot = cp_pool_allocate (pool, size)))
    {
      *(struct key *)*slot = (struct key){ major, minor };
      table->count++;
    }
  return *slot;
}

static bool
precedes (const struct key *a, const struct key *b)
{
  return (a->major < b->major) | ((a->major == b->major) & (a->minor < b->minor));
}

/* Merges each two neighbouring sorted stretches of WIDTH items.  */
static void
merge_pass (void **to, void *const *from, size_t count, size_t width)
{
  for (size_t start = 0; start < count; start += 2 * width)
    {
      size_t middle = start + width < count ? start + width : count;
      size_t end = middle + width < count ? middle + width : count;
      size_t left = start, right = middle;
      while (left < middle && right < end)
        {
          bool take_right = precedes (from[right], from[left]);
          *to++ = from[take_right ? right : left];
          right += take_right;
          left += !take_right;
        }
      while (left < middle)
        *to++ = from[left++];
      while (right < end)
        *to++ = from[right++];
    }
}

void **
cp_table_sorted (const struct cp_table *table, struct cp_pool *pool)
{
  void **items = cp_pool_allocate (pool, 2 * (table->count + 1) * sizeof (void *));
  if (!items)
    return NULL;
  size_t count = 0;
  CP_FOR_EACH (void, item, table)
    items[count++] = item;
  void **spare = items + count + 1;
  for (size_t width = 1; width < count; width *= 2)
    {
      void **merged = spare;
      merge_pass (merged, items, count, width);
      spare = items;
      items = merged;
    }
  return items;
}
