/* The part of a run that an arena holds and its profile lacks.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_UNWRITTEN_H
#define CP_UNWRITTEN_H

#include "format/run.h"
#include "harvest.h"

/* The checkpoint that fits a profile whose receipt for the arena has SEQUENCE.  Null if the arena
   has nothing for that profile.  */
const struct cp_checkpoint *cp_fitting_checkpoint (const struct cp_arena *, uint64_t sequence);

/* Fills RUN, but for its live id, and adds to COUNTS, which start empty.  JOB need not say since
   when.  Returns whether anything has been counted since the checkpoint.  RUN's module id is 0 if
   the checkpoint is damaged.  */
bool cp_take_unwritten (struct cp_harvest job, const struct cp_checkpoint *, struct cp_run *run,
                        struct cp_counts *counts);

#endif
