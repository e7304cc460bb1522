/* From an arena's physical counters to logical ones.  The runtime does this to its own memory, and
   the tool to a side file.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_HARVEST_H
#define CP_HARVEST_H

#include "abi/arena.h"
#include "format/counts.h"

/* SIZE bytes at BASE, which the process had at ORIGIN.  */
struct cp_view
{
  uintptr_t base;
  uint64_t origin, size;
};

/* Null unless that many aligned 8-byte words are all in view.  */
static inline const void *
cp_view_words (const struct cp_view *view, uint64_t address, uint64_t words)
{
  uint64_t offset = address - view->origin;
  return address && offset % 8 == 0 && offset <= view->size && words <= (view->size - offset) / 8
             ? (const void *)(view->base + offset)
             : NULL;
}

struct cp_harvest
{
  struct cp_view view;
  const struct cp_arena *arena;
  bool sums_only; /* Leave out bit sets and first-run numbers.  */

  /* These may be null.  The first tries again to name the target of an indirect call.  The second
     gives a byte for each PAGE_SIZE of a shard, even if it was never written; or null.  */
  uint32_t (*target_id) (uint64_t address);
  const unsigned char *(*written_pages) (struct cp_pool *, uint64_t base, uint64_t size);
  size_t page_size;

  /* For a side file: whether the unit has such a counter, asked before memory is spent on it.  */
  bool (*accepts) (void *context, uint64_t unit_hash, uint64_t function, unsigned kind,
                   uint64_t index);
  void *context;
};

/* Adds the arena's counts.  Threads may go on counting meanwhile.  */
void cp_harvest (const struct cp_harvest *, struct cp_counts *);

/* Adds what NOW has gained over BEFORE, and returns whether that is anything.  */
bool cp_counts_difference (struct cp_counts *gain, const struct cp_counts *now,
                           const struct cp_counts *before);

/* How much the run's largest arc count has grown past LARGEST_WRITTEN.  DISCARDED is the part of
   NOW that __gcov_reset threw away.  */
uint64_t cp_largest_arc_growth (const struct cp_counts *now, const struct cp_counts *discarded,
                                uint64_t largest_written);

#endif
