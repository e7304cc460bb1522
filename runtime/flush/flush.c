/* Turn what has been counted since the last flush into a run record.  The callers hold the
   modules' lock.  SPDX-License-Identifier: MIT-0  */
#include "harvest/harvest.h"
#include "runtime.h"
#include "store/store.h"
#include <linux/errno.h>
#include <linux/time.h>

/* With more shards than this, asking which pages were written beats reading them all.  */
#define CP_SHARDS_READ_BLINDLY 4

uint64_t
cp_module_id (void)
{
  uint64_t id = 0;
  for (size_t at = 0; at + 8 <= CP_SECTION_SIZE (index); at += 8)
    id += cp_load64 (cp_index_start + at);
  return id ? id : 1;
}

static struct cp_store_result
store_run (struct cp_pool *pool, const char *path, struct cp_run *run, struct cp_counts *counts)
{
  const struct cp_store_module module = { .id = cp_module_id (),
                                          .units = CP_SECTION_BYTES (units),
                                          .names = CP_SECTION_BYTES (names),
                                          .library_path = cp_binary_path (pool) };
  struct cp_writer records = { .pool = pool };
  pool->failed = false;
  if (run)
    {
      struct __kernel_timespec now = { 0 };
      CP_SYSCALL (clock_gettime, CLOCK_REALTIME, &now);
      run->module_id = module.id;
      run->oldest = run->newest = now.tv_sec * UINT64_C (1000000000) + now.tv_nsec;
      counts->pool->failed = false;
      cp_write_run_record (&records, run, counts);
    }
  struct cp_store_result result = { .error = ENOMEM, .action = "write" };
  if (path && !pool->failed)
    result = cp_store (pool, &(struct cp_store_request){ .path = path,
                                                         .modules = &module,
                                                         .module_count = 1,
                                                         .records = cp_written (&records) });
  if (result.error)
    cp_report (result.action, path ? path : "the profile", result.error, result.remedy);
  return result;
}

struct cp_store_result
cp_describe_module (struct cp_pool *pool, const char *path)
{
  return store_run (pool, path, NULL, NULL);
}

/* Fills NEXT with the counts as they are now, and a copy of what has been discarded.  */
static void
take_snapshot (struct cp_history *next, struct cp_arena *arena, bool sums_only)
{
  *next = (struct cp_history){ .baseline.pool = &next->pool, .discarded.pool = &next->pool };
  cp_counts_merge (&next->discarded, &cp_process.history.discarded, 1);
  if (!arena)
    return;
  bool sparse = CP_PAGE_SIZE_MIN == CP_PAGE_SIZE_MAX && !cp_is_live ()
                && arena->shards.length > CP_SHARDS_READ_BLINDLY;
  cp_harvest (&(struct cp_harvest){ .view.size = UINT64_MAX,
                                    .arena = arena,
                                    .sums_only = sums_only,
                                    .target_id = cp_target_id,
                                    .written_pages = sparse ? cp_written_pages : NULL,
                                    .page_size = CP_PAGE_SIZE_MIN },
              &next->baseline);
}

static void
adopt_snapshot (struct cp_history *next)
{
  struct cp_history *history = &cp_process.history;
  cp_pool_release (&history->pool);
  *history = *next;
  history->baseline.pool = history->discarded.pool = &history->pool;
}

void
cp_flush (enum cp_flush when, bool last)
{
  cp_claim_process ();

  if (cp_process.dumped && when != CP_FLUSH_ON_REQUEST)
    return;

  struct cp_arena *arena = CP_LOAD (cp_process.arena);
  struct cp_history next;
  take_snapshot (&next, arena, false);
  /* After the last flush, freeing would only take time.  */
  struct cp_pool scratch = { 0 }, *pool = last && cp_self.finished ? &next.pool : &scratch;
  struct cp_counts difference = { .pool = pool }, *gain = &next.baseline;
  bool gained = gain->functions.count > 0;
  if (cp_process.history.baseline.functions.count)
    gained
        = cp_counts_difference (gain = &difference, &next.baseline, &cp_process.history.baseline);

  struct cp_run run = {
    .label = cp_settings ()->label,
    .variables = cp_run_variables (pool),
    .runs = !cp_process.run_written,
    .sum_max = cp_largest_arc_growth (&next.baseline, &next.discarded, cp_process.largest_written),
    .lost = cp_process.out_of_memory || (arena && arena->lost) || next.pool.failed || pool->failed,
  };
  bool done = !gained && !run.lost && (cp_process.run_written || when == CP_FLUSH_IF_COUNTED);
  if (!done)
    {
      struct cp_checkpoint *checkpoint = NULL;
      if (cp_process.side_path)
        {
          run.live_id = arena->identity.live_id;
          run.part = 1;
          run.sequence = last ? CP_FINAL_SEQUENCE : cp_process.flushes + 1;
          if (!last)
            checkpoint = cp_side_checkpoint (pool, &next, run.sequence, true,
                                             cp_process.largest_written + run.sum_max);
        }
      done = !store_run (pool, cp_profile_path (pool), &run, gain).error;
      if (done)
        {
          cp_process.run_written = true;
          cp_process.largest_written += run.sum_max;
          cp_process.flushes++;
          adopt_snapshot (&next);
          next.pool = (struct cp_pool){ 0 };
        }
      else if (checkpoint)
        CP_STORE (checkpoint->version, 0);
    }
  /* As with libgcov, a reset and a dump around a region profile that region alone.  In continuous
     mode later counts are in the side file at once, and readers must not see them vanish.  */
  cp_process.dumped = done && when == CP_FLUSH_ON_REQUEST && !cp_settings ()->continuous;
  if (done && last)
    cp_side_remove ();
  cp_pool_release (&next.pool);
  cp_pool_release (&scratch);
}

void
cp_reset (void)
{
  cp_process.dumped = false;
  struct cp_arena *arena = CP_LOAD (cp_process.arena);
  if (!arena)
    return;
  struct cp_history next;
  take_snapshot (&next, arena, true);
  cp_clear_unsubtractable (arena);
  cp_counts_difference (&next.discarded, &next.baseline, &cp_process.history.baseline);
  arena->lost |= next.pool.failed;
  if (cp_process.side_path)
    {
      struct cp_pool pool = { 0 };
      cp_side_checkpoint (&pool, &next, cp_process.flushes, cp_process.run_written,
                          cp_process.largest_written);
      cp_pool_release (&pool);
    }
  adopt_snapshot (&next);
}
