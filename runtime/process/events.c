/* SPDX-License-Identifier: MIT-0  */
#include "events.h"
#include "base/heat.h"
#include "base/atomic.h"
#include "store/spare.h"
#include "config/confinement.h"
#include "config/settings.h"
#include "counting/blocks.h"
#include "counting/shards.h"
#include "flush/checkpoint.h"
#include "fork.h"
#include "libgcov.h"
#include "sandbox.h"
#include "self.h"

static void
dump_libgcov_before_leaving (struct cp_process *process)
{
  /* After a fork that libgcov has not heard of, its counts are the parent's.  */
  bool has_heard = process->libgcov_pid == process->image->pid;
  CP_FOR_EACH_INSTANCE (instance, process)
  has_heard |= cp_libgcov_made_child (&instance->libgcov);
  if (has_heard)
    CP_FOR_EACH_INSTANCE (instance, process)
  cp_libgcov_dump (&instance->libgcov);
}

static void
mark_ended (struct cp_process *process, bool ended)
{
  for (struct cp_side *side = process->image->sides; side; side = side->next)
    if (side->header)
      side->header->ended = ended;
}

/* If the process may go on, its side file goes only where it can be made again without loss.  */
static void
prepare_to_leave (struct cp_job *job, enum cp_flush when, bool surely)
{
  struct cp_process *process = job->process;
  bool alone = surely || cp_is_only_thread (process->image->sides && !cp_is_confined (process));
  cp_write_modules (job, NULL, when, alone ? CP_SUSPEND : CP_GO_ON);
}

static void
go_on_after_all (struct cp_job *job)
{
  mark_ended (job->process, false);
  CP_FOR_EACH_INSTANCE (instance, job->process)
  if (instance->counting->state == CP_SUSPENDED)
    cp_open_module (job, instance);
}

static void
reset_modules (struct cp_job *job, bool only_dumped)
{
  CP_FOR_EACH_INSTANCE (instance, job->process)
  {
    struct cp_arena *arena = instance->counting->arena;
    if (arena && (!only_dumped || cp_checkpoint_in_force (arena)->sealed))
      cp_discard_counts (instance);
    (only_dumped ? cp_libgcov_resume : cp_libgcov_reset) (&instance->libgcov);
  }
}

static void
dump_modules (struct cp_job *job, struct cp_instance *only)
{
  CP_FOR_EACH_INSTANCE (instance, job->process)
  if (!only || instance == only)
    cp_read_run_settings (instance, &job->scratch);
  cp_write_modules (job, only, CP_FLUSH_ON_REQUEST, CP_GO_ON);
  if (!only)
    CP_FOR_EACH_INSTANCE (instance, job->process)
  cp_libgcov_dump (&instance->libgcov);
}

static void
handle_event (struct cp_job *job, enum cp_event event)
{
  struct cp_process *process = job->process;
  switch (event)
    {
    case CP_BEFORE_EXIT:
    case CP_BEFORE_ABORT:
    case CP_BEFORE_EXEC:
      dump_libgcov_before_leaving (process);
      /* Fall through.  */
    case CP_BEFORE_DAEMON:
      prepare_to_leave (job, event == CP_BEFORE_EXEC ? CP_FLUSH_ALWAYS : CP_FLUSH_IF_COUNTED,
                        event == CP_BEFORE_EXIT);
      mark_ended (process, true);
      break;
    case CP_AFTER_EXEC:
      reset_modules (job, true);
      /* Fall through.  */
    case CP_AFTER_DAEMON:
      go_on_after_all (job);
      break;
    case CP_BEFORE_LOSING_ACCESS:
    case CP_BEFORE_CONFINING_THREAD:
    case CP_BEFORE_CONFINING_PROCESS:
      cp_enter_sandbox (job, event);
      break;
    case CP_DUMP:
    case CP_DUMP_MODULE:
      dump_modules (job, event == CP_DUMP ? NULL : &cp_self);
      break;
    case CP_RESET:
      reset_modules (job, false);
      break;
    default:
      break;
    }
}

/* A thread with a filter does only what libgcov would: the side file has the rest.  */
static bool
is_safe_when_confined (struct cp_process *process, enum cp_event event)
{
  if (event == CP_BEFORE_EXIT && process->image->pid)
    mark_ended (process, true);
  if (event == CP_BEFORE_CONFINING_PROCESS)
    process->confinement = CP_ALL_CONFINED;
  return event == CP_BEFORE_EXEC || event == CP_AFTER_EXEC || event >= CP_DUMP;
}

static void
run_job (struct cp_process *process, enum cp_event event)
{
  struct cp_job job;
  cp_begin_job (&job, process);
  handle_event (&job, event);
  cp_end_job (&job);
}

CP_SELDOM void
cp_after_any_fork_in_child (void)
{
  struct cp_process *process = cp_self.process;
  /* Also the first touch of a page that would fault twice if it were read first.  */
  CP_STORE (process->image->direct_forker, 0);
  cp_wipe_if_forked (process);
  if (!process->image->pid)
    cp_catch_up (process);
}

static void
start_seen_child (struct cp_process *process)
{
  cp_after_any_fork_in_child ();
  CP_FOR_EACH_INSTANCE (instance, process)
  cp_libgcov_reset (&instance->libgcov);
  process->libgcov_pid = process->image->pid;
}

CP_SELDOM void
cp_before_any_fork (void)
{
  struct cp_process *process = cp_self.process;
  CP_FETCH_ADD (process->image->forks, 1);
  process->forks_often = cp_forks_often (process->image);
  if (process->confinement != CP_FREE)
    process->forker_is_free = !cp_is_confined (process);
  if (process->image->direct_forker == cp_thread_pointer () || cp_is_confined (process))
    return;
  /* Code that we cannot see may end the parent without a word, as daemon does.  */
  struct cp_job job;
  cp_begin_job (&job, process);
  CP_FOR_EACH_INSTANCE (instance, process)
  if (!instance->counting->side)
    cp_write_modules (&job, instance, CP_FLUSH_IF_COUNTED, CP_GO_ON);
  cp_end_job (&job);
}

CP_SELDOM void
cp_event (int event)
{
  struct cp_process *process = cp_self.process;
  if (!process || event == CP_NO_EVENT)
    return;
  if (event == CP_BEFORE_FORK || event == CP_BEFORE_DAEMON)
    process->image->direct_forker = cp_thread_pointer ();
  else if (event == CP_AFTER_FORK || event == CP_AFTER_DAEMON)
    process->image->direct_forker = 0;

  if (event == CP_IN_CHILD)
    start_seen_child (process);
  /* A vfork child's counts are its parent's, who goes on and writes them.  */
  else if (event != CP_BEFORE_FORK && event != CP_AFTER_FORK
           && (cp_is_confined (process) ? is_safe_when_confined (process, event)
                                        : !cp_is_borrowing (process)))
    run_job (process, event);
}

CP_SELDOM void
__compactprof_label (const char *label)
{
  struct cp_process *process = cp_self.process;
  if (!process || cp_is_borrowing (process))
    return;
  struct cp_job job;
  cp_begin_job (&job, process);
  if (cp_bytes_compare (cp_text (label), cp_written (&process->label)) != 0)
    {
      cp_write_modules (&job, NULL, CP_FLUSH_IF_COUNTED, CP_GO_ON);
      process->label.size = 0;
      process->label.pool = &process->pool;
      cp_write_bytes (&process->label, label, cp_text (label).size);
      CP_FOR_EACH_INSTANCE (instance, process)
      if (instance->counting->arena)
        {
          cp_clear_unsubtractable (instance);
          cp_update_run_key (instance, &job.scratch);
        }
    }
  cp_end_job (&job);
}
