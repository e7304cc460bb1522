/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "live.h"
#include "files.h"
#include "format1/side-file.h"
#include "harvest/unwritten.h"
#include "harvest/writer.h"
#include "receipts.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int COPY_ATTEMPTS = 10;
#define DAMAGED "is damaged"
constexpr int OPEN_FLAGS = O_CLOEXEC | O_NONBLOCK;

static bool
read_header (int fd, struct cp_side_header *header)
{
  return pread (fd, header, sizeof *header, 0) == sizeof *header;
}

static size_t
read_proc (const char *path, bool is_link, char *text, size_t size)
{
  g_autofree char *contents = is_link ? g_file_read_link (path, NULL) : NULL;
  if (is_link ? !contents : !g_file_get_contents (path, &contents, NULL, NULL))
    return 0;
  size = MIN (size, strlen (contents));
  memcpy (text, contents, size);
  return size;
}

/* A process locks its file before it writes the header, and counts once that names a profile.  */
static bool
is_in_use (const struct cp_side_identity *identity)
{
  return identity->magic && (identity->magic != CP_SIDE_MAGIC || identity->profile_id);
}

static struct side_file *
open_and_lock (const char *path, int flags, int lock)
{
  int fd = open (path, flags | OPEN_FLAGS);
  if (fd < 0 && errno == ENOENT)
    return NULL;
  const char *problem = fd < 0 ? unreadable () : NULL;
  struct side_file *side = g_new0 (struct side_file, 1);
  side->path = g_strdup (path);
  side->fd = fd;
  if ((side->problem = problem))
    return side;
  if (!read_header (fd, &side->header) || !is_in_use (&side->header.identity))
    return side_file_free (side), NULL;
  side->running = (flock (fd, lock | LOCK_NB) != 0 && (errno == EWOULDBLOCK || lock == LOCK_EX))
                  || cp_writer_may_live (read_proc, getpid (), &side->header.writer);
  /* It may have gone on, and ended, before the lock was had.  */
  if (!side->running && (!read_header (fd, &side->header) || !is_in_use (&side->header.identity)))
    return side_file_free (side), NULL;
  if (side->header.identity.magic != CP_SIDE_MAGIC)
    side->problem = "is damaged, or comes from another version of compactprof";
  return side;
}

struct side_file *
side_file_open (const char *path)
{
  /* NFS gives only a shared lock to a reader.  */
  return open_and_lock (path, O_RDONLY, LOCK_SH);
}

/* Whether the file is still in its seat, which only the holder of its lock can change.  */
static bool
is_still_named (const struct side_file *side)
{
  return seat_holds (side->path, side->header.identity.live_id);
}

struct side_file *
side_file_seize (const char *path)
{
  struct side_file *side = open_and_lock (path, O_RDWR | O_NOFOLLOW, LOCK_EX);
  struct stat status;
  /* Under another name it belongs to a copy of the profile, too.  */
  if (side
      && (side->problem || side->running || fstat (side->fd, &status) != 0 || status.st_nlink != 1
          || !is_still_named (side)))
    g_clear_pointer (&side, side_file_free);
  return side;
}

void
side_file_remove_if_idle (const char *path)
{
  int fd = open (path, O_RDWR | O_NOFOLLOW | OPEN_FLAGS);
  if (fd < 0)
    return;
  struct cp_side_header header;
  struct stat own, named;
  if (flock (fd, LOCK_EX | LOCK_NB) == 0 && read_header (fd, &header)
      && !is_in_use (&header.identity) && !cp_writer_may_live (read_proc, getpid (), &header.writer)
      && fstat (fd, &own) == 0 && lstat (path, &named) == 0 && own.st_ino == named.st_ino)
    unlink (path);
  close (fd);
}

bool
side_file_mark_gathered (const struct side_file *side)
{
  const uint32_t yes = true;
  int fd = open (side->path, O_WRONLY | O_NOFOLLOW | OPEN_FLAGS);
  if (fd < 0)
    return false;
  bool marked = is_still_named (side)
                && pwrite (fd, &yes, sizeof yes, offsetof (struct cp_side_header, being_gathered))
                       == sizeof yes;
  return close (fd) == 0 && marked;
}

void
side_file_close (struct side_file *side)
{
  if (side->fd >= 0)
    close (side->fd);
  side->fd = -1;
}

void
side_file_free (void *side_file)
{
  struct side_file *side = side_file;
  side_file_close (side);
  g_clear_pointer (&side->copy, g_bytes_unref);
  g_free (side->path);
  g_free (side);
}

bool
side_file_in_use (const char *path)
{
  if (is_format1_side_name (path))
    {
      g_autoptr (format1_side_t) old = format1_side_open (path);
      return old && old->running;
    }
  struct side_file *side = side_file_open (path);
  bool running = side && side->running;
  g_clear_pointer (&side, side_file_free);
  return running;
}

static struct cp_bytes
copied_bytes (const struct side_file *side)
{
  struct cp_bytes bytes = { 0 };
  if (side->copy)
    bytes.data = g_bytes_get_data (side->copy, &bytes.size);
  return bytes;
}

/* An arena's counts must all come from between the same two flushes or resets.  Its version lies
   before them, and so was copied first.  */
static bool
hide_changed_arenas (struct side_file *side, int fd)
{
  struct cp_bytes file = copied_bytes (side);
  struct cp_side_header after;
  bool whole = read_header (fd, &after), changed = false;
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_view view;
      struct cp_arena now;
      if (!cp_view_arena (&view, file, i))
        continue;
      if (whole
          && after.arenas[i] * (uint64_t)CP_SIDE_UNIT
                 == (uintptr_t)view.arena - (uintptr_t)file.data
          && pread (fd, &now, sizeof now, (off_t)after.arenas[i] * CP_SIDE_UNIT) == sizeof now
          && now.started == view.arena->started && now.version == view.arena->version)
        continue;
      ((struct cp_side_header *)file.data)->arenas[i] = 0;
      changed = true;
    }
  return changed;
}

void
side_file_copy (struct side_file *side)
{
  for (int attempt = 0; attempt < COPY_ATTEMPTS; attempt++)
    {
      g_clear_pointer (&side->copy, g_bytes_unref);
      if (!(side->copy = copy_sparse_file (side->fd)))
        side->problem = unreadable ();
      if (!side->copy || !hide_changed_arenas (side, side->fd))
        break;
    }
}

struct acceptance
{
  struct side_file *side;
  struct checker *checker;
  const struct cp_run *run;
};

static bool
accepts (void *context, uint64_t unit_hash, uint64_t function, unsigned kind, uint64_t index)
{
  struct acceptance *acceptance = context;
  uint64_t module_id = acceptance->run->module_id;
  if (kind < CP_KIND_COUNT
      && index < checker_length (acceptance->checker, module_id, unit_hash, function, kind))
    return true;
  acceptance->side->problem = "has counts that do not fit its program";
  return false;
}

bool
side_file_harvest (struct side_file *side, unsigned index, const struct cp_profile *profile,
                   struct checker *checker, struct cp_run *run, struct cp_counts *counts)
{
  struct cp_bytes file = copied_bytes (side);
  struct cp_harvest job
      = { .accepts = accepts, .context = &(struct acceptance){ side, checker, run } };
  if (!cp_view_arena (&job.view, file, index))
    {
      if (!side->running && side->copy && side->header.arenas[index])
        side->problem = DAMAGED;
      return false;
    }
  const struct cp_checkpoint *checkpoint = cp_fitting_checkpoint (
      job.view.arena,
      cp_profile_sequence (profile, side->header.identity.live_id, job.view.arena->part));
  if (!checkpoint)
    return false;
  bool gained = cp_take_unwritten (job, checkpoint, run, counts);
  if (!run->module_id)
    side->problem = DAMAGED;
  return gained && !side->problem;
}
