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
  run->lost = arena->lost != 0;
  run->part = arena->part;
  run->sequence = checkpoint->sequence + 1;
  return gained;
}

void
cp_make_run_last (struct cp_run *run, const struct cp_side_header *header)
{
  run->live_id = header->identity.live_id;
  run->sequence = CP_FINAL_SEQUENCE;
  run->lost = run->lost || header->incomplete;
}

struct plausibility
{
  uint64_t most_counters;
  bool damaged;
};

/* Keeps a damaged index from costing much more memory than the file has bytes.  */
static bool
is_plausible (void *context, uint64_t unit_hash, uint64_t function, unsigned kind, uint64_t index)
{
  struct plausibility *plausibility = context;
  (void)unit_hash, (void)kind;
  plausibility->damaged |= index >= plausibility->most_counters || function >= UINT32_MAX;
  return !plausibility->damaged;
}

bool
cp_take_dead_runs (const struct cp_gatherer *gatherer, struct cp_bytes file)
{
  const struct cp_side_header *header = (const struct cp_side_header *)file.data;
  struct plausibility plausibility = { .most_counters = file.size };
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_harvest job = { .accepts = is_plausible, .context = &plausibility };
      if (!header->arenas[i])
        continue;
      if (!cp_view_arena (&job.view, file, i))
        return false;
      const struct cp_arena *arena = job.view.arena;
      /* Reading the profile is slow, and needless unless an append was cut short.  */
      const struct cp_checkpoint *checkpoint
          = cp_fitting_checkpoint (arena, arena->version & CP_PENDING || header->being_gathered
                                              ? gatherer->find_receipt (gatherer, arena->part)
                                              : 0);
      struct cp_counts counts = { .pool = gatherer->records->pool };
      struct cp_run run;
      if (!checkpoint)
        continue;
      bool gained = cp_take_unwritten (job, checkpoint, &run, &counts);
      if (!run.module_id || plausibility.damaged)
        return false;
      cp_make_run_last (&run, header);
      if (gained || run.lost)
        gatherer->take_run (gatherer, &run, &counts);
    }
  return true;
}
