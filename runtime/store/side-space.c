/* Gaps are used again, so that loading and unloading libraries does not lengthen the file.  A
   thread that finds another at the gaps does without them.  SPDX-License-Identifier: MIT-0  */
#include "side-space.h"
#include "base/atomic.h"

#define FOR_EACH_GAP(gap, space)                                                                   \
  for (struct cp_range *gap = (space)->gaps; gap < (space)->gaps + CP_GAPS_MAX; gap++)

static bool
try_gaps (struct cp_space *space)
{
  return CP_SWAP_IF (space->gaps_are_busy, &(uint64_t){ false }, true);
}

struct cp_range
cp_take_space (struct cp_space *space, uint64_t size)
{
  struct cp_range range = { 0, size }, *best = NULL;
  if (try_gaps (space))
    {
      FOR_EACH_GAP (gap, space)
      if (gap->size >= size && (!best || gap->size < best->size))
        best = gap;
      if (best)
        {
          range.offset = best->offset;
          *best = (struct cp_range){ best->offset + size, best->size - size };
        }
      CP_STORE (space->gaps_are_busy, false);
    }
  if (!best)
    range.offset = CP_FETCH_ADD (space->end, size);
  return range;
}

void
cp_give_space (struct cp_space *space, struct cp_range range)
{
  if (!range.size || !try_gaps (space))
    return;
  struct cp_range *smallest = space->gaps;
  FOR_EACH_GAP (gap, space)
  {
    bool precedes = gap->offset + gap->size == range.offset;
    if (gap->size && (precedes || range.offset + range.size == gap->offset))
      {
        range = (struct cp_range){ precedes ? gap->offset : range.offset, gap->size + range.size };
        gap->size = 0;
      }
    if (gap->size < smallest->size)
      smallest = gap;
  }
  uint64_t end = range.offset + range.size;
  if (!CP_SWAP_IF (space->end, &end, range.offset) && range.size > smallest->size)
    *smallest = range;
  CP_STORE (space->gaps_are_busy, false);
}
