/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "live.h"
#include "files.h"
#include "format1/side-file.h"
#include "harvest/unwritten.h"
#include "harvest/writer.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPY_ATTEMPTS 10
#define DAMAGED "is damaged"

static int
open_side_file (const char *path)
{
  return open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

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

struct side_file *
side_file_open (const char *path)
{
  int fd = open_side_file (path);
  if (fd < 0 && errno == ENOENT)
    return NULL;
  const char *problem = fd < 0 ? unreadable () : NULL;
  struct side_file *side = g_new0 (struct side_file, 1);
  side->path = g_strdup (path);
  if ((side->problem = problem))
    return side;
  /* The process locks the file before it writes the header.  */
  bool begun = read_header (fd, &side->header) && side->header.identity.magic != 0;
  /* NFS gives only a shared lock to a reader.  */
  side->running = begun
                  && ((flock (fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
                      || cp_writer_may_live (read_proc, &side->header.writer));
  close (fd);
  if (!begun)
    g_clear_pointer (&side, side_file_free);
  else if (side->header.identity.magic != CP_SIDE_MAGIC)
    side->problem = "is damaged, or comes from another version of compactprof";
  return side;
}

void
side_file_free (void *side_file)
{
  struct side_file *side = side_file;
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
          && now.part == view.arena->part && now.version == view.arena->version)
        continue;
      ((struct cp_side_header *)file.data)->arenas[i] = 0;
      changed = true;
    }
  return changed;
}

void
side_file_copy (struct side_file *side)
{
  int fd = open_side_file (side->path);
  for (int attempt = 0; fd >= 0 && attempt < COPY_ATTEMPTS; attempt++)
    {
      g_clear_pointer (&side->copy, g_bytes_unref);
      if (!(side->copy = copy_sparse_file (fd)))
        side->problem = unreadable ();
      if (!side->copy || !hide_changed_arenas (side, fd))
        break;
    }
  if (fd >= 0)
    close (fd);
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
