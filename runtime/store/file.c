/* SPDX-License-Identifier: MIT-0  */
#include "file.h"

#define FIRST_FREE_DESCRIPTOR 3

long
cp_open (const char *path, int flags, unsigned mode)
{
  long fd;
  do
    fd = CP_SYSCALL (openat, AT_FDCWD, path, flags | O_CLOEXEC | O_NOCTTY, mode);
  while (fd == -EINTR);
  if (fd < 0 || fd >= FIRST_FREE_DESCRIPTOR)
    return fd;
  /* The program closed a standard stream, and another thread may still print to it.  */
  long moved = CP_SYSCALL (fcntl, fd, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
  if (moved < 0)
    return fd;
  CP_SYSCALL (close, fd);
  return moved;
}

long
cp_lock (long fd, int operation)
{
  long result;
  do
    result = CP_SYSCALL (flock, fd, operation);
  while (result == -EINTR);
  return result;
}

bool
cp_leads_to (const char *path, const struct cp_file *file)
{
  struct stat named;
  return CP_SYSCALL (newfstatat, AT_FDCWD, path, &named, 0) == 0
         && named.st_ino == file->status.st_ino && named.st_dev == file->status.st_dev;
}

long
cp_overwrite (const struct cp_file *file, const void *data, size_t size, size_t offset)
{
  /* Under O_APPEND, Linux ignores the offset.  */
  long result = CP_SYSCALL (fcntl, file->fd, F_SETFL, 0);
  for (size_t done = 0; result >= 0 && done < size; done += result)
    if (!(result
          = CP_SYSCALL (pwrite64, file->fd, (const char *)data + done, size - done, offset + done)))
      return -ENOSPC;
  return result < 0 ? result : 0;
}
