/* A module that is not open has its slots disarmed, and so notices any further counting.  Fork
   takes every state to CP_FRESH.  SPDX-License-Identifier: MIT-0  */
#include "life.h"
#include "base/atomic.h"
#include "config/confinement.h"
#include "counting/arena.h"
#include "counting/blocks.h"
#include "counting/shards.h"
#include "flush/checkpoint.h"
#include "flush/sides.h"
#include "os/host.h"

enum
{
  CP_OPEN = CP_FINISH + 1
};

// clang-format off
static const unsigned char transitions[][4] = {
  /*                 CP_GO_ON      CP_SUSPEND    CP_FINISH    CP_OPEN  */
  [CP_FRESH]     = { CP_FRESH,     CP_FRESH,     CP_FRESH,    CP_COUNTING },
  [CP_COUNTING]  = { CP_COUNTING,  CP_SUSPENDED, CP_FINISHED, CP_COUNTING },
  [CP_SUSPENDED] = { CP_SUSPENDED, CP_SUSPENDED, CP_FINISHED, CP_COUNTING },
  [CP_FINISHED]  = { CP_FINISHED,  CP_FINISHED,  CP_FINISHED, CP_LINGERING },
  [CP_LINGERING] = { CP_LINGERING, CP_FINISHED,  CP_FINISHED, CP_LINGERING },
};
// clang-format on

static void
take_step (struct cp_instance *instance, unsigned step)
{
  struct cp_counting *counting = instance->counting;
  enum cp_state old = counting->state, state = transitions[old][step];
  if (state == old)
    return;
  if (!cp_is_open (state))
    counting->closer = cp_thread_pointer ();
  CP_STORE (counting->state, state);
  if (cp_is_open (old) && !cp_is_open (state))
    cp_disarm_blocks (instance);
}

void
cp_open_module_early (struct cp_instance *instance)
{
  struct cp_hold hold = cp_lock_arena (instance);
  if (!instance->counting->arena)
    cp_make_arena (instance, NULL);
  take_step (instance, CP_OPEN);
  cp_release (hold);
}

static bool
wants_side_file (const struct cp_instance *instance)
{
  const struct cp_counting *counting = instance->counting;
  if (counting->side)
    return false;
  /* No flush is to come, so nothing else would keep these counts.  */
  if (counting->state == CP_FINISHED)
    return true;
  /* Moving an arena would lose what other threads count meanwhile.  */
  return instance->settings.wants_side_file
         && (cp_counts_alone (instance) || cp_is_only_thread (!cp_is_confined (instance->process)));
}

static void
open_in (struct cp_job *job, struct cp_instance *instance, struct cp_side *side)
{
  struct cp_counting *counting = instance->counting;
  struct cp_hold hold = cp_lock_arena (instance);
  bool is_fresh = !counting->arena;
  if (is_fresh && instance->has_pinned_blocks)
    cp_inherit_arena (instance, side, &job->scratch);
  else if (is_fresh)
    cp_make_arena (instance, side);
  else if (side)
    cp_move_arena (instance, side);
  if (!counting->arena->started && !cp_is_confined (job->process))
    counting->arena->started = cp_nanoseconds_now ();
  cp_update_run_key (instance, &job->scratch);
  if (side)
    cp_enter_side (instance, side, &job->scratch);
  if (counting->side && counting->state != CP_FRESH)
    counting->side->header->ended = counting->state == CP_FINISHED;
  take_step (instance, CP_OPEN);
  cp_release (hold);
}

void
cp_open_module (struct cp_job *job, struct cp_instance *instance)
{
  open_in (job, instance,
           wants_side_file (instance) ? cp_find_side (instance, &job->scratch) : NULL);
}

/* A closed module notices counting, unless that goes through pointers that are held already.  */
static bool
may_have_unwritten (struct cp_instance *instance, enum cp_flush when)
{
  struct cp_counting *counting = instance->counting;
  if (!counting->arena || (counting->owes_tally && !counting->side && when != CP_FLUSH_ON_REQUEST))
    return false;
  return cp_is_open (counting->state) || counting->side || when == CP_FLUSH_ON_REQUEST
         || instance->has_pinned_blocks || !cp_counts_alone (instance)
         || (when == CP_FLUSH_ALWAYS && !cp_checkpoint_in_force (counting->arena)->run_written);
}

/* Whether the module is to be flushed.  */
static bool
prepare_to_write (struct cp_job *job, struct cp_instance *instance, enum cp_flush when,
                  enum cp_step step)
{
  struct cp_counting *counting = instance->counting;
  if (counting->state == CP_FRESH && when != CP_FLUSH_IF_COUNTED)
    {
      if (step == CP_GO_ON)
        cp_open_module (job, instance);
      else
        open_in (job, instance, NULL);
    }
  bool may_have_counts = may_have_unwritten (instance, when);
  if (may_have_counts && when == CP_FLUSH_ON_REQUEST)
    cp_update_run_key (instance, &job->scratch);
  take_step (instance, step);
  return may_have_counts;
}

void
cp_write_modules (struct cp_job *job, struct cp_instance *only, enum cp_flush when,
                  enum cp_step step)
{
  struct cp_instance **chosen = &only;
  size_t count = 0;
  if (only)
    count = prepare_to_write (job, only, when, step);
  else if ((chosen = cp_pool_allocate (&job->scratch, job->process->length * sizeof *chosen)))
    CP_FOR_EACH_INSTANCE (instance, job->process)
  if (prepare_to_write (job, instance, when, step))
    chosen[count++] = instance;
  cp_flush (chosen, count, when, step != CP_GO_ON, &job->scratch);
}
