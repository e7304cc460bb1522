/* Threads and their signals.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_OS_THREAD_H
#define CP_OS_THREAD_H

#include "machine.h"

long cp_process_id (void);
long cp_thread_id (void);
bool cp_thread_has_ended (long process_id, long thread_id);

/* False also if there is no telling.  Without MAY_ASK it makes no system call.  */
bool cp_is_only_thread (bool may_ask);

/* Gives the thread a pointer with SIZE bytes of zeros on each side, unless it has one.  */
void cp_ensure_thread_pointer (size_t size);

/* A lock is held with signals blocked, so that a handler never finds work half done, and can be
   taken again by its holder.  With QUIETLY it makes no system call, and so blocks nothing.  */
struct cp_hold
{
  uint64_t *lock, signals;
  bool quietly;
};
struct cp_hold cp_acquire (uint64_t *lock, bool quietly);
void cp_release (struct cp_hold);

static inline bool
cp_holds (const uint64_t *lock)
{
  return __atomic_load_n (lock, __ATOMIC_RELAXED) == (cp_thread_pointer () | 1);
}

/* The signal that came with a failed write is ours, not the program's.  */
void cp_consume_signal_of (int error);

#endif
