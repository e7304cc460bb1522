/* Moving an arena's checkpoint on.  The next one is prepared beside the one in force, so that a
   kill at any moment leaves one that fits the profile.  The callers hold the process's lock.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_CHECKPOINT_H
#define CP_CHECKPOINT_H

#include "abi/instance.h"
#include "harvest/harvest.h"

static inline struct cp_checkpoint *
cp_checkpoint_in_force (struct cp_arena *arena)
{
  return &arena->checkpoints[arena->version % 2];
}

static inline struct cp_checkpoint *
cp_next_checkpoint (struct cp_arena *arena)
{
  return &arena->checkpoints[(arena->version + 1) % 2];
}

/* Returns the next checkpoint, and sets up JOB to make its tally.  Without the memory for that the
   result is null, and JOB makes none.  */
struct cp_checkpoint *cp_prepare_checkpoint (struct cp_instance *, struct cp_harvest *job);
void cp_commit_checkpoint (struct cp_arena *);

/* A tally is as large as all blocks that ran, and a last flush needs none.  This is like
   cp_prepare_checkpoint, but the checkpoint stays sealed and pending, and the tally is owed.  */
struct cp_checkpoint *cp_promise_checkpoint (struct cp_instance *, struct cp_harvest *job);

/* If one is.  It must come before the module counts again.  */
void cp_make_owed_tally (struct cp_instance *);

/* What is left to do without a tally.  It can lose to another thread, as libgcov's reset does.  */
void cp_zero_counters (struct cp_instance *);

/* If the key of the module's runs has changed, what is yet unwritten starts a new run.  */
void cp_update_run_key (struct cp_instance *, struct cp_pool *scratch);

/* Throws away what is yet unwritten.  */
void cp_discard_counts (struct cp_instance *);

#endif
