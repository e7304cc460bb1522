/* SPDX-License-Identifier: MIT-0  */
#include "file.h"
#include "system.h"
#include <asm/statfs.h>
#include <linux/magic.h>
#include <linux/poll.h>
#include <linux/prctl.h>
#include <linux/time_types.h>

#define FIRST_FREE_DESCRIPTOR 3

#define UNINTERRUPTED(...)                                                                         \
  ({                                                                                               \
    long outcome;                                                                                  \
    while ((outcome = CP_SYSCALL (__VA_ARGS__)) == -EINTR)                                         \
      continue;                                                                                    \
    outcome;                                                                                       \
  })

long
cp_open (const char *path, int flags, unsigned mode)
{
  long fd = UNINTERRUPTED (openat, AT_FDCWD, path, flags | O_CLOEXEC | O_NOCTTY, mode);
  if (fd < 0 || fd >= FIRST_FREE_DESCRIPTOR)
    return fd;
  /* The program closed a standard stream, and another thread may still print to it.  */
  long moved = CP_SYSCALL (fcntl, fd, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
  if (moved < 0)
    return fd;
  cp_close (fd);
  return moved;
}

long
cp_open_unnoticed (const char *path, int flags, unsigned mode)
{
  long fd = cp_open (path, flags | O_NOATIME, mode);
  return fd == -EPERM ? cp_open (path, flags, mode) : fd;
}

long
cp_close (long fd)
{
  long result = CP_SYSCALL (close, fd);
  return result == -EINTR ? 0 : result;
}

long
cp_read (long fd, void *data, size_t size)
{
  return UNINTERRUPTED (read, fd, data, size);
}

long
cp_write (long fd, const void *data, size_t size)
{
  return UNINTERRUPTED (write, fd, data, size);
}

long
cp_seek (long fd, uint64_t offset)
{
  const int from_start = 0;
  return CP_SYSCALL (lseek, fd, offset, from_start);
}

long
cp_seek_end (long fd)
{
  const int from_end = 2;
  return CP_SYSCALL (lseek, fd, 0, from_end);
}

long
cp_set_file_flags (long fd, int flags)
{
  return CP_SYSCALL (fcntl, fd, F_SETFL, flags);
}

long
cp_make_directory (const char *path)
{
#ifdef __NR_mkdir
  return CP_SYSCALL (mkdir, path, 0777);
#else
  return CP_SYSCALL (mkdirat, AT_FDCWD, path, 0777);
#endif
}

long
cp_read_at (long fd, void *data, size_t size, uint64_t offset)
{
  return UNINTERRUPTED (pread64, fd, data, size, offset);
}

long
cp_status_of_file (long fd, struct stat *status)
{
  return CP_SYSCALL (fstat, fd, status);
}

long
cp_status_of_path (const char *path, struct stat *status)
{
  return CP_SYSCALL (newfstatat, AT_FDCWD, path, status, 0);
}

long
cp_status_of_link (const char *path, struct stat *status)
{
  return CP_SYSCALL (newfstatat, AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

long
cp_read_link (const char *path, char *target, size_t size)
{
  return CP_SYSCALL (readlinkat, AT_FDCWD, path, target, size);
}

long
cp_remove_file (const char *path)
{
  return CP_SYSCALL (unlinkat, AT_FDCWD, path, 0);
}

long
cp_rename_file (const char *from, const char *to)
{
  return CP_SYSCALL (renameat, AT_FDCWD, from, AT_FDCWD, to);
}

bool
cp_is_remote (long fd, const struct stat *status)
{
  /* Only a file system without a disk has the major device number 0.  */
  struct statfs system;
  if (status->st_dev & 0xfff00 || CP_SYSCALL (fstatfs, fd, &system) != 0)
    return false;
  const uint32_t cifs = 0xff534d42, smb2 = 0xfe534d42, fuse = 0x65735546, ceph = 0x00c36400;
  uint32_t type = system.f_type;
  return type == NFS_SUPER_MAGIC || type == V9FS_MAGIC || type == AFS_FS_MAGIC || type == cifs
         || type == smb2 || type == fuse || type == ceph;
}

long
cp_try_flock (long fd, int operation)
{
  return UNINTERRUPTED (flock, fd, operation | LOCK_NB);
}

long
cp_try_range_lock (long fd, int type, uint64_t length)
{
  struct flock range = { .l_type = type, .l_len = length };
  long result = UNINTERRUPTED (fcntl, fd, F_OFD_SETLK, &range);
  return result == -EACCES ? -EAGAIN : result;
}

uint64_t
cp_blocking_range (long fd)
{
  struct flock range = { .l_type = F_WRLCK, .l_len = 1 };
  return UNINTERRUPTED (fcntl, fd, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK
             ? range.l_len
             : 0;
}

long
cp_set_file_mode (long fd, unsigned mode)
{
  return CP_SYSCALL (fchmod, fd, mode);
}

long
cp_set_file_owner (long fd, unsigned user, unsigned group)
{
  return CP_SYSCALL (prctl, PR_GET_SECCOMP) > 0 ? -ENOSYS : CP_SYSCALL (fchown, fd, user, group);
}

long
cp_list_attributes (long fd, char *names, size_t size)
{
  return CP_SYSCALL (flistxattr, fd, names, size);
}

long
cp_get_attribute (long fd, const char *name, void *value, size_t size)
{
  return CP_SYSCALL (fgetxattr, fd, name, value, size);
}

long
cp_set_attribute (long fd, const char *name, const void *value, size_t size)
{
  return CP_SYSCALL (fsetxattr, fd, name, value, size, 0);
}

long
cp_remove_attribute (long fd, const char *name)
{
  return CP_SYSCALL (fremovexattr, fd, name);
}

bool
cp_await_file (long fd, unsigned microseconds)
{
  struct pollfd wanted = { .fd = fd, .events = POLLOUT };
  struct __kernel_timespec limit = { microseconds / 1000000, microseconds % 1000000 * 1000 };
  return CP_SYSCALL (ppoll, &wanted, 1, &limit) != 0;
}

bool
cp_asked_to_end (void)
{
  const uint64_t hangup = 1 << 0, interrupt = 1 << 1, quit = 1 << 2, terminate = 1 << 14;
  uint64_t pending = 0;
  CP_SYSCALL (rt_sigpending, &pending, sizeof pending);
  return pending & (hangup | interrupt | quit | terminate);
}

unsigned
cp_file_user (void)
{
  return CP_SYSCALL (geteuid);
}

uint64_t
cp_random_file_id (void)
{
  const int without_waiting = 1;
  uint64_t id = 0;
  CP_SYSCALL (getrandom, &id, sizeof id, without_waiting);
  return id;
}
