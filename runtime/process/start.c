/* SPDX-License-Identifier: MIT-0  */
#include "start.h"
#include "base/heat.h"
#include "config/confinement.h"
#include "config/settings.h"
#include "counting/arena.h"
#include "events.h"
#include "fork.h"
#include "libgcov.h"
#include "loader.h"
#include "modules.h"
#include "self.h"

extern void *__dso_handle CP_OPTIONAL;
extern int __cxa_atexit (void (*) (void *), void *, void *) CP_OPTIONAL;
/* glibc has the first two, and musl the third.  */
extern int __cxa_at_quick_exit (void (*) (void *), void *) CP_OPTIONAL;
extern int __register_atfork (void (*) (void), void (*) (void), void (*) (void),
                              void *) CP_OPTIONAL;
extern int pthread_atfork (void (*) (void), void (*) (void), void (*) (void)) CP_OPTIONAL;

/* Destructors run both at dlclose and at exit, where other threads may still be counting.  */
static enum {
  CAUSE_UNKNOWN,
  CAUSE_AWAITED, /* Exit will say so before any destructor, and dlclose after ours.  */
  CAUSE_DLCLOSE
} end_cause;

/* The modules that are there when exit begins stay until the end.  */
static bool loaded_during_exit;

static void
note_exit (void *unused)
{
  (void)unused;
  if (end_cause == CAUSE_AWAITED)
    end_cause = CAUSE_UNKNOWN;
}

static void
after_quick_exit_handlers (void *unused)
{
  (void)unused;
  cp_event (CP_BEFORE_EXIT);
}

static void
register_handlers (const struct cp_process *process, bool has_unloaded)
{
  /* Without its handle, a library's handlers would outlive it.  */
  void *handle = cp_self.survey.is_executable ? NULL : &__dso_handle;
  if (!cp_self.survey.is_executable && !handle)
    return;
  /* An instrumented executable speaks for all modules, which spares libc a handler for each.  */
  if (cp_self.survey.is_executable || !process->executable_is_member)
    {
      if (__register_atfork)
        __register_atfork (cp_before_any_fork, NULL, cp_after_any_fork_in_child, handle);
      else if (pthread_atfork)
        pthread_atfork (cp_before_any_fork, NULL, cp_after_any_fork_in_child);
      if (__cxa_at_quick_exit)
        __cxa_at_quick_exit (after_quick_exit_handlers, handle);
    }
  /* A library that comes after an unload was surely loaded by dlopen.  */
  if (has_unloaded && handle && __cxa_atexit && __cxa_atexit (note_exit, NULL, handle) == 0)
    end_cause = CAUSE_AWAITED;
}

CP_SELDOM void
cp_start_module (struct cp_instance *instance)
{
  struct cp_survey *survey = &instance->survey;
  struct cp_process **known = survey->leader ? &survey->leader->survey.process : &survey->process;
  struct cp_process *process = *known ? *known : (*known = cp_make_process (survey));
  if (!process)
    return;
  struct cp_job job;
  cp_begin_job (&job, process);
  cp_join_process (process, instance);
  cp_read_settings (instance, &job.scratch, survey->is_executable ? NULL : survey->name);
  cp_meet_libgcov (instance, &job.scratch);
  cp_open_module (&job, instance);
  cp_end_job (&job);
}

CP_SELDOM void
cp_start (void)
{
  cp_stand_in_for_libc ();
  struct cp_instance *instance = cp_own_instance ();
  const struct cp_survey *survey = &instance->survey;
  if (!survey->is_done)
    cp_survey_modules (instance);
  instance->libgcov = cp_own_libgcov ();
  /* The leader's copy of the code is in the caches already.  */
  (survey->leader ? survey->start_module : cp_start_module) (instance);
  if (!instance->process)
    return;
  loaded_during_exit = instance->process->exit_is_led;
  register_handlers (instance->process, survey->has_unloaded);
}

void
cp_before_finish (void)
{
  if (end_cause == CAUSE_AWAITED)
    end_cause = CAUSE_DLCLOSE;
}

static CP_SELDOM void
after_all_destructors (void *unused)
{
  (void)unused;
  struct cp_job job;
  cp_begin_job (&job, cp_self.process);
  cp_write_modules (&job, NULL, CP_FLUSH_ALWAYS, CP_FINISH);
  cp_end_job (&job);
}

static void
leave_for_good (struct cp_job *job)
{
  struct cp_side *side = cp_self.counting->side;
  cp_write_modules (job, &cp_self, CP_FLUSH_ALWAYS, CP_FINISH);
  if (cp_self.survey.is_executable)
    return;
  cp_leave_process (&cp_self);
  if (end_cause != CAUSE_DLCLOSE)
    return;
  /* If the flush failed, the side file still has the counts.  */
  bool gives_back
      = side && side->header && !cp_self.counting->side && !cp_is_confined (job->process);
  cp_unmap_arena (&cp_self, gives_back ? side : NULL);
  cp_release_settings (&cp_self);
}

CP_SELDOM void
cp_finish (void)
{
  struct cp_process *process = cp_self.process;
  if (!process)
    return;
  if (!process->image_is_wiped)
    cp_wipe_if_forked (process);
  /* A library's destructor may yet call the program.  Only glibc runs a handler that is registered
     this late, and registering may run instrumented code.  */
  if (cp_self.survey.is_executable && __cxa_at_quick_exit && __cxa_atexit
      && __cxa_atexit (after_all_destructors, NULL, NULL) == 0)
    process->exit_is_led = true;

  /* A later destructor may crash, so what no side file has is written now.  */
  bool awaits_last = process->exit_is_led && !loaded_during_exit;
  if (awaits_last && (cp_self.counting->side || cp_self.counting->state == CP_SUSPENDED))
    return;
  struct cp_job job;
  cp_begin_job (&job, process);
  if (awaits_last)
    cp_write_modules (&job, cp_self.survey.is_executable ? NULL : &cp_self, CP_FLUSH_ALWAYS,
                      CP_SUSPEND);
  else
    leave_for_good (&job);
  bool is_last = end_cause == CAUSE_DLCLOSE && process->members == 0;
  cp_end_job (&job);
  if (is_last)
    cp_unmap_process (process);
}
