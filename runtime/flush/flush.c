/* SPDX-License-Identifier: MIT-0  */
#include "flush.h"
#include "base/atomic.h"
#include "base/hash.h"
#include "checkpoint.h"
#include "config/confinement.h"
#include "config/errors.h"
#include "config/settings.h"
#include "harvest/unwritten.h"
#include "os/host.h"
#include "sides.h"
#include "store/gather.h"
#include "store/watcher.h"
#include "store/side-file.h"

/* One module's part of an append.  */
struct share
{
  struct cp_instance *instance;
  struct cp_checkpoint *next; /* Null if memory ran out.  */
  struct cp_run run;
  bool has_record, takes_counts, owes_tally;
};

struct batch
{
  enum cp_flush when;
  bool leaving, confined;
  bool side_may_keep; /* Its counts can stay in the side file, to be gathered.  */
  bool side_is_beside;
  struct cp_pool *pool;
  struct cp_side *side;
  uint64_t live_id;
  struct cp_writer records;
  struct share *shares;
  struct cp_store_module *modules;
  size_t count, module_count;
};

static void
encode_share (struct batch *batch, struct share *share, uint64_t time)
{
  struct cp_arena *arena = share->instance->counting->arena;
  cp_make_owed_tally (share->instance);
  const struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  if (now->sealed && batch->when != CP_FLUSH_ON_REQUEST)
    return;
  struct cp_harvest job;
  struct cp_counts counts = { .pool = batch->pool };
  struct cp_run *run = &share->run;
  /* Nothing can count again without a failed lookup.  */
  share->owes_tally
      = batch->leaving && !share->instance->has_pinned_blocks && cp_is_only_thread (false);
  struct cp_checkpoint *next = share->next = share->owes_tally
                                                 ? cp_promise_checkpoint (share->instance, &job)
                                                 : cp_prepare_checkpoint (share->instance, &job);
  bool gained = cp_take_unwritten (job, now, run, &counts);
  share->has_record = gained || run->lost || (run->runs && batch->when != CP_FLUSH_IF_COUNTED);
  share->takes_counts = share->has_record || batch->when == CP_FLUSH_ON_REQUEST;
  batch->pool->failed |= !run->module_id;
  if (!share->has_record)
    return;

  run->live_id = batch->live_id;
  if (!batch->side)
    run->part = batch->live_id ? 1 + batch->module_count : 0;
  run->oldest = run->newest = time ? time : run->newest;
  cp_write_run_record (&batch->records, run, &counts);
  batch->modules[batch->module_count++] = cp_store_module_of (share->instance);
  if (next)
    {
      next->sequence = run->sequence;
      next->sealed = batch->when == CP_FLUSH_ON_REQUEST || share->owes_tally;
      next->run_written = true;
      next->largest_written += run->sum_max;
      CP_STORE (arena->version, arena->version | CP_PENDING);
    }
}

static void
settle_share (const struct batch *batch, const struct share *share, bool stored)
{
  struct cp_arena *arena = share->instance->counting->arena;
  if (!stored || !share->takes_counts)
    {
      CP_STORE (arena->version, arena->version & ~CP_PENDING);
      return;
    }
  if ((share->instance->counting->owes_tally = share->owes_tally))
    return;
  if (share->next)
    cp_commit_checkpoint (arena);
  else
    cp_zero_counters (share->instance);
  struct cp_checkpoint *now = cp_checkpoint_in_force (arena);
  /* As with libgcov, a reset and a dump around a region profile that region alone.  */
  now->sealed = batch->when == CP_FLUSH_ON_REQUEST;
  if (!share->next && share->has_record)
    {
      now->sequence = share->run.sequence;
      now->run_written = true;
    }
}

static struct cp_store_result
store_batch (struct batch *batch, const char *path)
{
  if (!path || batch->pool->failed)
    return (struct cp_store_result){ .error = ENOMEM, .action = "write" };
  if (!batch->records.size)
    return (struct cp_store_result){ 0 };
  /* First for .gcda files that were deleted before these runs, and then for those that they need.
   */
  cp_meet_watcher (batch->pool, path, batch->confined);
  struct cp_store_result result = cp_store (
      batch->pool,
      &(struct cp_store_request){
          .path = path,
          .program = batch->shares->instance->process->program,
          .modules = batch->modules,
          .module_count = batch->module_count,
          .records = cp_written (&batch->records),
          .only_here = batch->side_may_keep,
          .id_copy = batch->side_is_beside ? &batch->side->header->identity.profile_id : NULL,
          .confined = batch->confined });
  if (!batch->confined)
    cp_consume_signal_of (result.error);
  cp_meet_watcher (batch->pool, path, batch->confined);
  return result;
}

static bool
was_stored (const struct batch *batch, const struct share *share, struct cp_store_result result,
            const char *path)
{
  return !result.error
         || (share->has_record && batch->live_id && result.path
             && cp_stored_sequence (batch->pool, path, batch->live_id, share->run.part)
                    >= share->run.sequence);
}

static void
write_batch (struct batch *batch)
{
  struct cp_instance *first = batch->shares->instance;
  struct cp_side *side = batch->side;
  enum cp_reach reach = side && !batch->confined ? cp_side_reach (side) : CP_IN_REACH;
  if (side && batch->leaving && batch->count == side->users)
    side->header->ended = true;
  /* A dump is often followed by a reset, so it has to go somewhere.  */
  batch->side_may_keep = side && !side->header->incomplete && reach != CP_DELETED
                         && batch->when != CP_FLUSH_ON_REQUEST;
  /* The same path would now lead to another profile, where nobody would look.  */
  if (reach == CP_OUT_OF_REACH && batch->side_may_keep)
    return;
  /* If the profile has been deleted, the counts to come belong to the new one.  */
  batch->side_is_beside = side && reach == CP_IN_REACH;

  /* Receipts also tell how much of a failed append has been written.  */
  uint64_t time = batch->confined ? 0 : cp_nanoseconds_now ();
  if (side)
    batch->live_id = side->header->identity.live_id;
  else if (batch->count > 1)
    batch->live_id = cp_mix (time + first->process->image->pid) | ((1 << CP_SEAT_BITS) - 1);
  for (size_t i = 0; i < batch->count; i++)
    encode_share (batch, &batch->shares[i], time);
  if (side && batch->leaving && batch->count == side->users)
    cp_write_receipt_record (&batch->records, batch->live_id, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);

  const char *path = side ? side->profile : cp_profile_path (first, batch->pool);
  struct cp_store_result result = store_batch (batch, path);
  if (result.error
      && !(batch->side_may_keep && (result.error == EACCES || result.error == ETIMEDOUT)))
    cp_report (first, batch->pool, result.action, path ? path : "the profile", result.error,
               result.remedy);

  for (size_t i = 0; i < batch->count; i++)
    {
      const struct share *share = &batch->shares[i];
      settle_share (batch, share, was_stored (batch, share, result, result.path));
      if (side && batch->leaving && !result.error)
        cp_leave_side (share->instance, reach == CP_IN_REACH && !batch->confined, batch->pool);
    }
  if (result.folded)
    cp_gather_all (batch->pool, result.path);
}

void
cp_flush (struct cp_instance *const *instances, size_t count, enum cp_flush when, bool leaving,
          struct cp_pool *scratch)
{
  struct share *shares = cp_pool_allocate (scratch, count * sizeof *shares);
  struct cp_store_module *modules = cp_pool_allocate (scratch, count * sizeof *modules);
  bool *done = cp_pool_allocate (scratch, count);
  for (size_t i = 0; shares && modules && done && i < count; i++)
    {
      struct batch batch = { .when = when,
                             .leaving = leaving,
                             .confined = cp_is_confined (instances[i]->process),
                             .pool = scratch,
                             .side = instances[i]->counting->side,
                             .records.pool = scratch,
                             .shares = shares,
                             .modules = modules };
      if (done[i])
        continue;
      struct cp_bytes path = instances[i]->settings.path;
      for (size_t j = i; j < count; j++)
        if (!done[j] && instances[j]->counting->side == batch.side
            && cp_bytes_compare (instances[j]->settings.path, path) == 0)
          {
            shares[batch.count++] = (struct share){ .instance = instances[j] };
            done[j] = true;
          }
      scratch->failed = false;
      write_batch (&batch);
    }
}
