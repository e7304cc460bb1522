/* The kernel zeroes a child's slots and its process image, so a fork is noticed however it was
   made.  Where it does not, the fork handler and instrumented callers do.
   SPDX-License-Identifier: MIT-0  */
#include "fork.h"
#include "base/heat.h"
#include "base/atomic.h"
#include "canary.h"
#include "config/confinement.h"
#include "config/errors.h"
#include "config/scratch.h"
#include "counting/shards.h"
#include "libgcov.h"
#include "os/memory.h"
#include "store/side-file.h"

static void
clear_slots (struct cp_instance *instance)
{
  cp_clear_words (instance->slots, instance->slot_count * sizeof *instance->slots);
}

static void
start_image (struct cp_job *job)
{
  struct cp_process *process = job->process;
  struct cp_process_image *image = process->image;
  image->pid = process->confinement == CP_FREE ? cp_process_id () : -1;
  image->main_thread = cp_thread_pointer ();
  image->is_forked = process->length;
  image->parent_live_id = process->last_live_id;
  image->parent_forks_often = process->forks_often && process->last_live_id;
  process->last_live_id = process->forks_often = 0;
  image->pool = cp_pool_over (image->first_records, sizeof image->first_records);
  cp_renew_canary (process);
  CP_FOR_EACH_INSTANCE (instance, process)
  {
    cp_libgcov_watch_fork (&instance->libgcov);
    if (!instance->slots_are_wiped)
      clear_slots (instance);
    /* It is about to count, and a page that is read first faults twice.  */
    if (instance->survey.is_executable)
      CP_STORE (instance->counting->lock, 0);
    /* Others get their arena when they first count.  */
    if (instance->has_pinned_blocks)
      cp_open_module (job, instance);
    else
      cp_forget_shards (instance);
  }
}

void
cp_begin_job (struct cp_job *job, struct cp_process *process)
{
  /* A child has the filter of the thread that forked, and no other.  */
  if (process->confinement == CP_OTHER_THREADS_CONFINED && !process->image->pid)
    process->confinement = process->forker_is_free ? CP_FREE : CP_ALL_CONFINED;
  job->process = process;
  job->hold = cp_lock_process (process);
  job->scratch = cp_borrow_scratch (process);
  if (!process->image->pid)
    start_image (job);
  if (job->hold.lock)
    cp_heed_canary (job);
}

void
cp_end_job (struct cp_job *job)
{
  cp_return_scratch (job->process, &job->scratch);
  cp_release (job->hold);
  if (job->hold.lock)
    cp_exit_if_asked (job->process);
}

CP_SELDOM __attribute__ ((noinline)) void
cp_catch_up (struct cp_process *process)
{
  struct cp_job job;
  cp_begin_job (&job, process);
  cp_end_job (&job);
}

bool
cp_is_borrowing (const struct cp_process *process)
{
  long owner = process->image->pid;
  return owner && !cp_is_confined (process) && owner != cp_process_id ();
}

void
cp_wipe_if_forked (struct cp_process *process)
{
  if (!cp_is_borrowing (process))
    return;
  struct cp_process_image *image = process->image;
  for (struct cp_side *side = image->sides; side; side = side->next)
    if (side->header)
      cp_side_close (side, false);
  /* Another thread of the parent may have been using the scratch memory.  */
  cp_clear_words (image, image->scratch_borrowers ? sizeof *image
                                                  : offsetof (struct cp_process_image, scratch));
  CP_FOR_EACH_INSTANCE (instance, process)
  instance->slots_are_wiped = false;
}
