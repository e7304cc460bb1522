/* Writers share a flock, which only keeps the file from being replaced under them.  A confined
   writer may not call flock, and takes an fcntl lock as libgcov does; whoever replaces the file
   takes both.  SPDX-License-Identifier: MIT-0  */
#include "locked-file.h"
#include "base/hash.h"
#include "paths.h"

/* Past this many, the file system must be one whose inode numbers wander.  */
#define MOST_REOPENINGS 100

static long
open_or_create (struct cp_pool *pool, const struct cp_locked_file *file, bool create)
{
  const char *path = file->path;
  /* In a sticky directory, O_CREAT can be refused on another user's file.  */
  const int flags = O_RDWR | O_APPEND | O_NONBLOCK;
  long fd = (file->confined ? cp_open : cp_open_unnoticed) (path, flags, 0);
  if (fd == -ENOENT && create)
    fd = cp_open (path, flags | O_CREAT, 0666);
  if (fd == -ENOENT && create)
    {
      long made = cp_make_parents (pool, path);
      fd = cp_open (path, flags | O_CREAT, 0666);
      if (fd == -ENOENT && made < 0)
        return made;
    }
  return fd;
}

bool
cp_still_named (const struct cp_locked_file *file)
{
  struct stat named;
  return cp_status_of_path (file->path, &named) == 0 && cp_same_file (&named, &file->status);
}

/* Side files go beside the file itself, so that a fold finds them by whatever link it came.  */
static bool
settle_name (struct cp_pool *pool, struct cp_locked_file *file)
{
  struct stat named;
  if (cp_status_of_link (file->path, &named) != 0)
    return false;
  if (!cp_is_link (&named))
    return cp_same_file (&named, &file->status);
  if (!cp_still_named (file))
    return false;
  const char *target = cp_final_path (pool, file->path);
  if (target && cp_status_of_path (target, &named) == 0 && cp_same_file (&named, &file->status))
    file->path = target;
  else
    file->foldable = false;
  return true;
}

/* These two give -EAGAIN if the file is busy, and -ESTALE if its name has moved on.  */

static long
lock_freely (struct cp_pool *pool, struct cp_locked_file *file)
{
  long error = cp_status_of_file (file->fd, &file->status);
  file->regular = cp_is_regular (&file->status);
  if (error || !file->regular)
    return error;
  file->exclusive = cp_is_remote (file->fd, &file->status);
  error = cp_try_flock (file->fd, file->exclusive ? LOCK_EX : LOCK_SH);
  if (error == -EAGAIN)
    return error;
  file->foldable = !error;
  return settle_name (pool, file) ? 0 : -ESTALE;
}

static long
lock_confined (struct cp_locked_file *file)
{
  long size = cp_seek_end (file->fd);
  file->regular = size >= 0;
  if (!file->regular)
    return 0;
  file->status.st_size = size;
  file->exclusive = true;
  /* Without stat, the lock's odd length tells this file from one that has replaced it.  */
  uint64_t length = cp_mix ((uintptr_t)file + size) >> 2 | UINT64_C (1) << 61;
  long error = cp_try_range_lock (file->fd, F_WRLCK, length);
  if (error)
    return error == -EAGAIN ? error : 0;
  long again = cp_open (file->path, O_RDONLY | O_NONBLOCK, 0);
  if (again < 0)
    return again == -ENOENT ? -ESTALE : 0;
  bool same = cp_blocking_range (again) == length;
  cp_close (again);
  return same ? 0 : -ESTALE;
}

long
cp_open_locked (struct cp_pool *pool, struct cp_locked_file *file, bool create,
                struct cp_patience *patience)
{
  const struct cp_locked_file closed = { .path = file->path, .confined = file->confined };
  for (int reopenings = 0;;)
    {
      *file = closed;
      /* Opening too is refused for the moment while someone holds a lease.  */
      long error = file->fd = open_or_create (pool, file, create);
      if (file->fd >= 0)
        {
          error = file->confined ? lock_confined (file) : lock_freely (pool, file);
          if (error == -ESTALE && reopenings++ == MOST_REOPENINGS)
            error = file->foldable = false;
          if (!error)
            return 0;
          cp_close_locked (file);
          if (error == -ESTALE)
            continue;
        }
      if (error != -EAGAIN)
        return error;
      if (!cp_keep_waiting (patience, -1))
        return -ETIMEDOUT;
    }
}

long
cp_close_locked (const struct cp_locked_file *file)
{
  /* Closing is not enough if another thread has forked.  */
  if (file->confined)
    cp_try_range_lock (file->fd, F_UNLCK, 0);
  else
    cp_try_flock (file->fd, LOCK_UN);
  return cp_close (file->fd);
}

bool
cp_lock_to_replace (struct cp_locked_file *file)
{
  /* On a remote file system the two kinds of lock are one.  Changing a lock first releases it, so
     another process may have folded in between.  */
  return (file->exclusive
          || (cp_try_flock (file->fd, LOCK_EX) == 0
              && cp_try_range_lock (file->fd, F_WRLCK, 0) != -EAGAIN))
         && cp_still_named (file) && cp_status_of_file (file->fd, &file->status) == 0;
}

long
cp_read_locked (const struct cp_locked_file *file, void *data, size_t size, uint64_t offset)
{
  if (!file->confined)
    return cp_read_at (file->fd, data, size, offset);
  long error = cp_seek (file->fd, offset);
  return error < 0 ? error : cp_read (file->fd, data, size);
}

long
cp_overwrite (const struct cp_locked_file *file, const void *data, size_t size, uint64_t offset)
{
  long result = cp_set_file_flags (file->fd, 0);
  if (result >= 0)
    result = cp_seek (file->fd, offset);
  for (size_t done = 0; result >= 0 && done < size; done += result)
    if (!(result = cp_write (file->fd, (const char *)data + done, size - done)))
      result = -ENOSPC;
  long restored = cp_set_file_flags (file->fd, O_APPEND);
  return result < 0 ? result : restored;
}
