/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "staging.h"
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const int ending_signals[] = { SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ };
static struct sigaction previous_actions[G_N_ELEMENTS (ending_signals)];
static atomic_int pending_signal;

static void
remember_signal (int number)
{
  if (number != SIGXFSZ) /* The write fails too, which gives the better message.  */
    pending_signal = number;
}

void
staging_begin (void)
{
  struct sigaction action = { .sa_handler = remember_signal, .sa_flags = SA_RESTART };
  for (size_t i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    {
      sigaction (ending_signals[i], NULL, &previous_actions[i]);
      if (previous_actions[i].sa_handler != SIG_IGN)
        sigaction (ending_signals[i], &action, NULL);
    }
}

bool
staging_interrupted (void)
{
  return pending_signal != 0;
}

void
staging_end (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    sigaction (ending_signals[i], &previous_actions[i], NULL);
  if (pending_signal)
    raise (pending_signal);
}

static bool
write_all (int fd, const char *data, size_t size)
{
  for (ssize_t written; size > 0; data += written, size -= written)
    if ((written = write (fd, data, size)) < 0)
      return false;
  return true;
}

static bool
copy_access (const char *path, int fd)
{
  struct stat old;
  if (stat (path, &old) != 0)
    return true;
  /* Only root can give a file away; anyone may try to keep its group.  */
  if (fchown (fd, old.st_uid, old.st_gid) != 0 && fchown (fd, -1, old.st_gid) != 0 && errno != EPERM
      && errno != EINVAL)
    return false;
  return fchmod (fd, old.st_mode & 0777) == 0;
}

static int
open_in (const char *directory, const char *path, int flags)
{
  int fd = open (path, flags | O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0 && errno == ENOENT && g_mkdir_with_parents (directory, 0777) == 0)
    fd = open (path, flags | O_WRONLY | O_CLOEXEC, 0666);
  return fd;
}

bool
create_file (const char *path, const void *data, size_t size)
{
  g_autofree char *directory = g_path_get_dirname (path);
  int fd = open_in (directory, directory, O_TMPFILE);
  if (fd < 0)
    return false;
  bool written = write_all (fd, data, size);
  bool linked = written && linkat (fd, "", AT_FDCWD, path, AT_EMPTY_PATH) == 0;
  if (written && !linked && errno == ENOENT) /* That takes privilege before Linux 6.10.  */
    {
      g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", fd);
      linked = linkat (AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    }
  close (fd);
  return linked;
}

char *
stage_file (const char *path, const void *data, size_t size, bool keep_access)
{
  g_autofree char *directory = g_path_get_dirname (path);
  g_autofree char *name = g_strdup_printf ("%s/" STAGING_PREFIX "%08x%08x", directory,
                                           g_random_int (), g_random_int ());
  int fd = open_in (directory, name, O_CREAT | O_EXCL);
  if (fd < 0)
    return NULL;
  int error = write_all (fd, data, size) && (!keep_access || copy_access (path, fd)) ? 0 : errno;
  if (close (fd) != 0 && !error)
    error = errno;
  if (!error)
    return g_steal_pointer (&name);
  unlink (name);
  errno = error;
  return NULL;
}

bool
overwrite_file (int fd, const void *data, size_t size)
{
  return lseek (fd, 0, SEEK_SET) == 0 && write_all (fd, data, size) && ftruncate (fd, size) == 0;
}

size_t
spare_descriptors (void)
{
  struct rlimit limit;
  getrlimit (RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur < limit.rlim_max
      && setrlimit (RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max }) == 0)
    return limit.rlim_max / 4;
  return limit.rlim_cur / 4;
}
