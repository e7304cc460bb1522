/* Locks for the rare work that cannot be done without waiting.  Signals are blocked meanwhile, so
   a handler never finds that work half done.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/errno.h>
#include <linux/time_types.h>

enum
{
  CP_SIG_SETMASK = 2,
  CP_SIGPIPE = 13,
  CP_SIGSYS = 31,
  CP_SIGXFSZ = 25
};

struct cp_hold
cp_acquire (uint64_t *lock)
{
  /* A sandbox's SIGSYS handler must be able to refuse or emulate our system calls.  */
  const uint64_t all = ~((uint64_t)1 << (CP_SIGSYS - 1));
  struct cp_hold hold = { .lock = lock };
  CP_SYSCALL (rt_sigprocmask, CP_SIG_SETMASK, &all, &hold.signals, sizeof all);

  uint64_t self = CP_SYSCALL (gettid);
  for (uint64_t holder = 0; !CP_SWAP_IF (*lock, &holder, self);)
    {
      if (holder == self)
        {
          hold.lock = NULL;
          break;
        }
      /* A fork leaves the holder behind.  The lock of the process page is wiped instead, and a
         vfork child must respect it.  */
      if (lock != &cp_process.lock && CP_SYSCALL (tgkill, CP_SYSCALL (getpid), holder, 0) == -ESRCH)
        continue;
      const struct __kernel_timespec pause = { .tv_nsec = 20000 };
      CP_SYSCALL (nanosleep, &pause);
      holder = 0;
    }
  return hold;
}

void
cp_release (struct cp_hold hold)
{
  if (hold.lock)
    CP_STORE (*hold.lock, 0);
  CP_SYSCALL (rt_sigprocmask, CP_SIG_SETMASK, &hold.signals, NULL, sizeof hold.signals);
}

/* The signal that came with a failed write is ours, not the program's.  */
void
cp_consume_signal_of (int error)
{
  if (error != EFBIG && error != EPIPE)
    return;
  const uint64_t set = (uint64_t)1 << ((error == EFBIG ? CP_SIGXFSZ : CP_SIGPIPE) - 1);
  const struct __kernel_timespec now = { 0 };
  CP_SYSCALL (rt_sigtimedwait, &set, NULL, &now, sizeof set);
}
