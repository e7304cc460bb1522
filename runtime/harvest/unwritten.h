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

/* Turns RUN, from that function, into the one with which a dead process's arena is gathered.  */
void cp_make_run_last (struct cp_run *run, const struct cp_side_header *);

struct cp_gatherer
{
  /* The profile's sequence for PART of the side file.  */
  uint64_t (*find_receipt) (const struct cp_gatherer *, uint64_t part);
  void (*take_run) (const struct cp_gatherer *, const struct cp_run *, struct cp_counts *);
  struct cp_writer *records;
  const char *profile;
  uint64_t live_id;
};

/* Hands over the runs in the dead side file FILE, with no descriptors to check them by.  False if
   it looks damaged, which is for the tool to judge.  */
bool cp_take_dead_runs (const struct cp_gatherer *, struct cp_bytes file);

#endif
