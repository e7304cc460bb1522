/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "locks.h"
#include "model/model.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* A reader does without the lock rather than wait longer for a stopped writer.  */
constexpr int LOCK_ATTEMPTS = 2000;
constexpr int LOCK_RETRY_USEC = 1000;

struct locked_file
{
  int fd;
  struct stat status;
};

static GArray *locked_files;

static bool
same_file (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool
has_lock_on (const struct stat *status)
{
  for (guint i = 0; locked_files && i < locked_files->len; i++)
    if (same_file (status, &g_array_index (locked_files, struct locked_file, i).status))
      return true;
  return false;
}

bool
is_locked_here (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && has_lock_on (&status);
}

/* A program in a sandbox takes only this kind of lock.  Where the two kinds are one, as on SMB, our
   own flock may be in the way, so the wait has a bound.  */
static void
lock_out_confined_writers (int fd)
{
  for (int i = 0;
       i < LOCK_ATTEMPTS && fcntl (fd, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK }) != 0
       && errno == EAGAIN;
       i++)
    g_usleep (LOCK_RETRY_USEC);
}

bool
lock_profile (const char *path, int *fd, GError **error)
{
  if (!locked_files)
    locked_files = g_array_new (false, false, sizeof (struct locked_file));
  *fd = -1;
  for (struct stat named;
       stat (path, &named) == 0 && S_ISREG (named.st_mode) && !has_lock_on (&named);)
    {
      /* NFS locks only what may be written.  */
      struct locked_file file = { .fd = open (path, O_RDWR | O_APPEND | O_CLOEXEC) };
      if (file.fd < 0 && (file.fd = open (path, O_RDONLY | O_CLOEXEC)) < 0)
        return errno == ENOENT || set_system_error (error, "lock", path);
      flock (file.fd, LOCK_EX);
      lock_out_confined_writers (file.fd);
      if (fstat (file.fd, &file.status) == 0 && stat (path, &named) == 0
          && same_file (&file.status, &named))
        {
          g_array_append_val (locked_files, file);
          *fd = file.fd;
          break;
        }
      close (file.fd); /* It was folded meanwhile.  */
    }
  return true;
}

void
unlock_profile (int fd)
{
  for (guint i = 0; locked_files && i < locked_files->len; i++)
    if (g_array_index (locked_files, struct locked_file, i).fd == fd)
      {
        g_array_remove_index_fast (locked_files, i);
        close (fd);
        return;
      }
}

void
unlock_all_profiles (void)
{
  while (locked_files && locked_files->len > 0)
    unlock_profile (g_array_index (locked_files, struct locked_file, 0).fd);
}

/* NFS refuses the exclusive lock to a reader, but there writers take it, so a shared one does.  */
static bool
is_being_written (int fd)
{
  return flock (fd, LOCK_EX | LOCK_NB) != 0
         && (errno == EWOULDBLOCK
             || (errno == EBADF && flock (fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK));
}

bool
stat_between_appends (int fd, struct stat *status)
{
  if (fstat (fd, status) != 0)
    return false;
  if (!S_ISREG (status->st_mode) || has_lock_on (status))
    return true;
  for (int i = 0; i < LOCK_ATTEMPTS && is_being_written (fd); i++)
    g_usleep (LOCK_RETRY_USEC);
  bool known = fstat (fd, status) == 0;
  flock (fd, LOCK_UN);
  return known;
}
