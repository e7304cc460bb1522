/* How often a unit's blocks and arcs ran, worked out from its counters.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_BLOCK_COUNTS_H
#define TOOL_BLOCK_COUNTS_H

#include "gcov/notes.h"

/* By the numbers of the notes.  Counts that contradict one another may give negative ones.  */
typedef struct block_counts
{
  const struct notes *notes;
  int64_t *blocks, *arcs;
} block_counts_t;

/* All zero.  */
struct block_counts block_counts_new (const struct notes *);
void block_counts_clear (struct block_counts *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (block_counts_t, block_counts_clear)

/* Replace FUNCTION's part by what follows from COUNTERS, which may be null.  */
void block_counts_solve (struct block_counts *, const struct notes_function *function,
                         const struct cp_vector *counters);

#endif
