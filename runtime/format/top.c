/* Top-value sites.  Counts are summed by value, and are exact until a site has seen more than
   CP_TOP_IN_MEMORY values; from then on they are lower bounds.  SPDX-License-Identifier: MIT-0  */
#include "top.h"

static size_t
count_at_least (const struct cp_top *top, uint64_t count)
{
  size_t found = 0;
  for (size_t i = 0; i < top->length; i++)
    found += top->pairs[i].count >= count;
  return found;
}

void
cp_top_trim (struct cp_top *top, size_t limit)
{
  if (!top || top->length <= limit)
    return;
  uint64_t bits = 1;
  for (size_t i = 0; i < top->length; i++)
    bits |= top->pairs[i].count;

  /* The largest count that more than LIMIT values reach, found bit by bit.  */
  uint64_t cut = 0;
  for (uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll (bits)); bit; bit >>= 1)
    if (count_at_least (top, cut | bit) > limit)
      cut |= bit;

  size_t ties = limit - count_at_least (top, cut + 1), kept = 0;
  for (size_t i = 0; i < top->length; i++)
    if (top->pairs[i].count > cut || (top->pairs[i].count == cut && ties > 0))
      {
        ties -= top->pairs[i].count == cut;
        top->pairs[kept++] = top->pairs[i];
      }
  top->length = kept;
  top->lossy = true;
}

static size_t
top_size (size_t capacity)
{
  return sizeof (struct cp_top) + capacity * sizeof (struct cp_pair);
}

/* Creates the site, or doubles its room.  */
static struct cp_top *
enlarge (struct cp_pool *pool, uint64_t *slot)
{
  struct cp_top *top = (struct cp_top *)(uintptr_t)*slot;
  size_t capacity = top ? 2 * top->capacity : 1;
  top = cp_pool_grow (pool, top, top_size (capacity / 2), top_size (capacity));
  if (top)
    {
      top->capacity = capacity;
      *slot = (uintptr_t)top;
    }
  return top;
}

static struct cp_top *
site_in (struct cp_pool *pool, uint64_t *slot)
{
  if (!slot)
    return NULL;
  return *slot ? (struct cp_top *)(uintptr_t)*slot : enlarge (pool, slot);
}

/* The first pair whose value is at least VALUE.  */
static size_t
position_of (const struct cp_top *top, uint64_t value)
{
  size_t low = 0, length = top->length;
  for (; length > 1; length -= length / 2)
    low += top->pairs[low + length / 2 - 1].value < value ? length / 2 : 0;
  return low + (length > 0 && top->pairs[low].value < value);
}

void
cp_site_add_value (struct cp_pool *pool, uint64_t *slot, uint64_t value, uint64_t count)
{
  struct cp_top *top = count ? site_in (pool, slot) : NULL;
  if (!top)
    return;
  size_t at = position_of (top, value);
  if (at == top->length || top->pairs[at].value != value)
    {
      if (top->length == CP_TOP_IN_MEMORY)
        {
          /* Half the room stays free, so that a late value has time to prove frequent.  */
          cp_top_trim (top, CP_TOP_IN_MEMORY / 2);
          at = position_of (top, value);
        }
      else if (top->length == top->capacity && !(top = enlarge (pool, slot)))
        return;
      if (at < top->length)
        __builtin_memmove (&top->pairs[at + 1], &top->pairs[at],
                           (top->length - at) * sizeof (struct cp_pair));
      top->pairs[at] = (struct cp_pair){ value, 0 };
      top->length++;
    }
  top->pairs[at].count = cp_saturating_add (top->pairs[at].count, count);
}

void
cp_site_add_total (struct cp_pool *pool, uint64_t *slot, uint64_t total, bool lossy)
{
  struct cp_top *top = site_in (pool, slot);
  if (top)
    {
      top->total = cp_saturating_add (top->total, total);
      top->lossy |= lossy;
    }
}
