/* SPDX-License-Identifier: MIT-0  */
#include "unwritten.h"

const struct cp_checkpoint *
cp_fitting_checkpoint (const struct cp_arena *arena, uint64_t sequence)
{
  const struct cp_checkpoint *chosen = &arena->checkpoints[arena->version % 2];
  const struct cp_checkpoint *next = &arena->checkpoints[(arena->version + 1) % 2];
  if (arena->version & CP_PENDING && sequence >= next->sequence)
    chosen = next;
  return sequence > chosen->sequence || chosen->sealed ? NULL : chosen;
}

/* A run that is written in parts has one largest count, that of all parts together.  */
static uint64_t
largest_arc_of_run (struct cp_harvest job, const struct cp_checkpoint *checkpoint,
                    struct cp_pool *pool)
{
  struct cp_counts whole = { .pool = pool };
  job.since = cp_view_buffer (&job.view, &checkpoint->discarded);
  job.arcs_only = true;
  job.tally = NULL;
  cp_harvest (&job, &whole);
  return cp_counts_largest_arc (&whole);
}

bool
cp_take_unwritten (struct cp_harvest job, const struct cp_checkpoint *checkpoint,
                   struct cp_run *run, struct cp_counts *counts)
{
  const struct cp_arena *arena = job.view.arena;
  struct cp_reader key = cp_reader_over (cp_view_buffer (&job.view, &checkpoint->key));
  job.since = cp_view_buffer (&job.view, &checkpoint->taken);
  job.parity = checkpoint->parity & 1;
  *run = (struct cp_run){ 0 };
  if (!cp_read_run_head (&key, run) || job.since.size != checkpoint->taken.size)
    {
      run->module_id = 0;
      return false;
    }

  bool gained = cp_harvest (&job, counts);
  uint64_t largest = checkpoint->run_written && gained
                         ? largest_arc_of_run (job, checkpoint, counts->pool)
                         : cp_counts_largest_arc (counts);
  run->runs = !checkpoint->run_written;
  run->sum_max = largest > checkpoint->largest_written ? largest - checkpoint->largest_written : 0;
  run->oldest = run->newest = arena->started;
  run->lost = arena->lost;
  run->part = arena->part;
  run->sequence = checkpoint->sequence + 1;
  return gained;
}
