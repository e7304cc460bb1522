/* From an arena's physical counters to logical ones.  A process does this to its own memory, and
   others to its side file.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_HARVEST_H
#define CP_HARVEST_H

#include "format/counts.h"
#include "view.h"

struct cp_harvest
{
  struct cp_view view;
  struct cp_bytes since; /* A tally.  Only what came after it is credited.  */
  unsigned parity;       /* The same for value tables.  */
  bool arcs_only;

  /* For the arena's own process: the tally to make, of so many words.  Value tables get theirs
     under the other parity.  Blocks beyond it are left for the next time.  */
  uint64_t *tally;
  size_t tally_words;

  /* Null, or a second try at naming the target of an indirect call.  */
  uint32_t (*target_id) (void *context, uint64_t address);
  /* Null, or whether the unit has such a counter, asked before memory is spent on it.  */
  bool (*accepts) (void *context, uint64_t unit_hash, uint64_t function, unsigned kind,
                   uint64_t index);
  void *context;
};

/* Adds to COUNTS, and returns whether anything is new.  Threads may go on counting meanwhile.
   Without COUNTS it only makes the tally, and needs no memory.  */
bool cp_harvest (const struct cp_harvest *, struct cp_counts *counts);

#endif
