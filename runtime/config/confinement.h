/* Whether a system call could be fatal.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_CONFINEMENT_H
#define CP_CONFINEMENT_H

#include "abi/instance.h"
#include "os/thread.h"

/* A thread's filter goes to the threads that it starts, so only the main one is known to be free.
   PROCESS may be null.  */
static inline bool
cp_is_confined (const struct cp_process *process)
{
  return process && process->confinement != CP_FREE
         && (process->confinement == CP_ALL_CONFINED
             || process->image->main_thread != cp_thread_pointer ());
}

/* The first of the two locks, which orders flushes and changes of state.  */
static inline struct cp_hold
cp_lock_process (struct cp_process *process)
{
  return cp_acquire (&process->image->lock, cp_is_confined (process));
}

/* The second, for changes to an arena's memory.  Under the first, signals are blocked already.  */
static inline struct cp_hold
cp_lock_arena (struct cp_instance *instance)
{
  struct cp_process *process = instance->process;
  return cp_acquire (&instance->counting->lock,
                     cp_is_confined (process) || (process && cp_holds (&process->image->lock)));
}

#endif
