/* SPDX-License-Identifier: MIT-0  */
#include "thread.h"
#include "base/atomic.h"
#include "abi/linkage.h"
#include "file.h"
#include "system.h"
#include <linux/errno.h>
#include <linux/time_types.h>

enum
{
  CP_SIG_SETMASK = 2,
  CP_SIGPIPE = 13,
  CP_SIGXFSZ = 25,
  CP_SIGSYS = 31
};

long
cp_process_id (void)
{
  return CP_SYSCALL (getpid);
}

long
cp_thread_id (void)
{
  return CP_SYSCALL (gettid);
}

bool
cp_thread_has_ended (long process_id, long thread_id)
{
  return CP_SYSCALL (tgkill, process_id, thread_id, 0) == -ESRCH;
}

extern const char __libc_single_threaded CP_OPTIONAL;

bool
cp_is_only_thread (bool may_ask)
{
  /* A directory has two links, and one for each directory in it.  */
  struct stat tasks;
  return (&__libc_single_threaded && __libc_single_threaded)
         || (may_ask && cp_status_of_path ("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3);
}

void
cp_ensure_thread_pointer (size_t size)
{
  uintptr_t *memory = CP_HAS_THREAD_POINTER (CP_SYSCALL) ? NULL : cp_map_memory (2 * size);
  if (memory)
    CP_SET_THREAD_POINTER (CP_SYSCALL, memory + size / sizeof *memory);
}

struct cp_hold
cp_acquire (uint64_t *lock, bool quietly)
{
  uint64_t self = cp_thread_pointer () | 1;
  if (cp_holds (lock))
    return (struct cp_hold){ .quietly = true };

  /* A sandbox's SIGSYS handler must be able to refuse or emulate our system calls.  */
  const uint64_t all = ~((uint64_t)1 << (CP_SIGSYS - 1));
  const struct __kernel_timespec pause = { .tv_nsec = 20000 };
  struct cp_hold hold = { .lock = lock, .quietly = quietly };
  if (!quietly)
    CP_SYSCALL (rt_sigprocmask, CP_SIG_SETMASK, &all, &hold.signals, sizeof all);
  for (uint64_t holder = 0; !CP_SWAP_IF (*lock, &holder, self); holder = 0)
    if (!quietly)
      CP_SYSCALL (nanosleep, &pause);
  return hold;
}

void
cp_release (struct cp_hold hold)
{
  if (hold.lock)
    CP_STORE (*hold.lock, 0);
  if (!hold.quietly)
    CP_SYSCALL (rt_sigprocmask, CP_SIG_SETMASK, &hold.signals, NULL, sizeof hold.signals);
}

void
cp_consume_signal_of (int error)
{
  if (error != EFBIG && error != EPIPE)
    return;
  const uint64_t set = (uint64_t)1 << ((error == EFBIG ? CP_SIGXFSZ : CP_SIGPIPE) - 1);
  const struct __kernel_timespec now = { 0 };
  CP_SYSCALL (rt_sigtimedwait, &set, NULL, &now, sizeof set);
}
