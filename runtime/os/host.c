/* SPDX-License-Identifier: MIT-0  */
#include "host.h"
#include "system.h"
#include <linux/fcntl.h>
#include <linux/limits.h>
#include <linux/prctl.h>
#include <linux/resource.h>
#include <linux/time.h>
#include <linux/utsname.h>

uint64_t
cp_nanoseconds_now (void)
{
  struct __kernel_timespec now = { 0 };
  CP_SYSCALL (clock_gettime, CLOCK_REALTIME, &now);
  return now.tv_sec * UINT64_C (1000000000) + now.tv_nsec;
}

const char *
cp_working_directory (struct cp_pool *pool)
{
  char *path = cp_pool_allocate (pool, PATH_MAX);
  return path && CP_SYSCALL (getcwd, path, PATH_MAX) > 0 && path[0] == '/' ? path : NULL;
}

const char *
cp_executable_path (struct cp_pool *pool)
{
  char *path = cp_pool_allocate (pool, PATH_MAX);
  return path && CP_SYSCALL (readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_MAX - 1) > 0 ? path
                                                                                             : NULL;
}

const char *
cp_host_name (struct cp_pool *pool)
{
  struct new_utsname *names = cp_pool_allocate (pool, sizeof *names);
  return names && CP_SYSCALL (uname, names) == 0 ? names->nodename : NULL;
}

bool
cp_has_gained_rights (void)
{
  /* Capabilities change no id, but they forbid core dumps.  */
  long dumpable = CP_SYSCALL (prctl, PR_GET_DUMPABLE);
  return CP_SYSCALL (getuid) != CP_SYSCALL (geteuid) || CP_SYSCALL (getgid) != CP_SYSCALL (getegid)
         || (dumpable != 1 && !cp_failed (dumpable));
}

bool
cp_may_have_file_size (uint64_t size)
{
  struct rlimit64 limit;
  return CP_SYSCALL (prlimit64, 0, RLIMIT_FSIZE, NULL, &limit) != 0 || size <= limit.rlim_cur;
}

uint64_t
cp_limit_on_locks (void)
{
  struct rlimit64 limit;
  return CP_SYSCALL (prlimit64, 0, RLIMIT_LOCKS, NULL, &limit) == 0 ? limit.rlim_cur : 0;
}

void
cp_exit_now (int status)
{
  CP_SYSCALL (exit_group, status);
}
