/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "leases.h"
#include "gcov/gcda.h"
#include "input/files.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/inotify.h>
#include <unistd.h>

constexpr uint32_t WATCHED_EVENTS = IN_DELETE | IN_MOVE | IN_MOVE_SELF;

static void
close_descriptor (void *fd)
{
  close (GPOINTER_TO_INT (fd));
}

void
leases_init (struct leases *leases)
{
  *leases = (struct leases){ .changes = inotify_init1 (IN_CLOEXEC | IN_NONBLOCK),
                             .descriptors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                                   close_descriptor),
                             .directories = g_hash_table_new_full (NULL, NULL, NULL, g_free),
                             .deleted = path_set_new (),
                             .limit = 2 * spare_descriptors () };
}

void
leases_clear (struct leases *leases)
{
  g_hash_table_unref (leases->descriptors);
  g_hash_table_unref (leases->directories);
  g_hash_table_unref (leases->deleted);
  if (leases->changes >= 0)
    close (leases->changes);
}

bool
leases_watch (struct leases *leases, const char *path)
{
  g_autofree char *directory = g_path_get_dirname (path);
  int watch = inotify_add_watch (leases->changes, directory, WATCHED_EVENTS);
  if (watch >= 0)
    g_hash_table_replace (leases->directories, GINT_TO_POINTER (watch),
                          g_steal_pointer (&directory));
  return watch >= 0;
}

enum lease_result
leases_take (struct leases *leases, const char *path)
{
  if (g_hash_table_size (leases->descriptors) >= leases->limit || !leases_watch (leases, path))
    return LEASE_IMPOSSIBLE;
  int fd = open (path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (fd >= 0 && fcntl (fd, F_SETLEASE, F_WRLCK) == 0)
    {
      g_hash_table_insert (leases->descriptors, g_strdup (path), GINT_TO_POINTER (fd));
      return LEASE_TAKEN;
    }
  bool busy = errno == EAGAIN || errno == ENOENT;
  if (fd >= 0)
    close (fd);
  return busy ? LEASE_BUSY : LEASE_IMPOSSIBLE;
}

bool
leases_hold (const struct leases *leases, const char *path)
{
  return g_hash_table_contains (leases->descriptors, path);
}

static int
descriptor_of (const struct leases *leases, const char *path)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (leases->descriptors, path));
}

/* The tool's own writing causes events too, so each is checked against the directory.  */
static bool
is_disturbance (struct leases *leases, const struct inotify_event *event)
{
  const char *directory = g_hash_table_lookup (leases->directories, GINT_TO_POINTER (event->wd));
  if (event->mask & (IN_Q_OVERFLOW | IN_MOVE_SELF))
    return true;
  if (!directory || !event->len || !g_str_has_suffix (event->name, GCDA_SUFFIX))
    return false;
  g_autofree char *path = g_build_filename (directory, event->name, NULL);
  struct stat named, leased;
  bool exists = stat (path, &named) == 0;
  if (leases_hold (leases, path))
    return !exists || fstat (descriptor_of (leases, path), &leased) != 0
           || named.st_ino != leased.st_ino;
  if (!exists)
    path_set_add (leases->deleted, path);
  return !exists;
}

bool
leases_were_disturbed (struct leases *leases)
{
  bool disturbed = false;
  alignas (struct inotify_event) char events[4096];
  for (ssize_t size; (size = read (leases->changes, events, sizeof events)) > 0;)
    for (const char *next = events; next < events + size;)
      {
        const struct inotify_event *event = (const void *)next;
        disturbed |= is_disturbance (leases, event);
        next += sizeof *event + event->len;
      }
  return disturbed;
}

/* Whoever waits has found the file already, so it cannot be replaced by another.  */
void
leases_add_counts (const struct leases *leases, struct target *target)
{
  int fd = descriptor_of (leases, target->build->name);
  g_autoptr (GByteArray) old = g_byte_array_new (), contents = g_byte_array_new ();
  struct stat status;
  if (fstat (fd, &status) != 0 || !read_open_file (fd, old, &status))
    return target_fail (target, "read");
  target_compose (target, EXISTING_ADD, buffer_bytes (old), contents);
  if (target->problem || (target->written = overwrite_file (fd, contents->data, contents->len)))
    return;
  target_fail (target, "write");
  overwrite_file (fd, old->data, old->len);
}

void
leases_release (struct leases *leases)
{
  g_hash_table_remove_all (leases->descriptors);
  g_hash_table_remove_all (leases->deleted);
}
