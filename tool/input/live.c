/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "live.h"
#include "files.h"
#include "format1/side-file.h"
#include "harvest/harvest.h"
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
read_header (int fd, struct cp_arena *header)
{
  return pread (fd, header, sizeof *header, 0) == sizeof *header;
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
  side->running = begun && flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close (fd);
  if (!begun)
    g_clear_pointer (&side, side_file_free);
  else if (side->header.identity.magic != CP_ARENA_MAGIC)
    side->problem = "is damaged, or comes from another version of compactprof";
  return side;
}

static void
drop_copy (struct side_file *side)
{
  g_clear_pointer (&side->bytes, g_bytes_unref);
  side->copy = NULL;
}

void
side_file_free (void *side_file)
{
  struct side_file *side = side_file;
  drop_copy (side);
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

bool
side_file_copy (struct side_file *side)
{
  int fd = open_side_file (side->path);
  for (int attempt = 0; fd >= 0 && !side->copy && attempt < COPY_ATTEMPTS; attempt++)
    {
      /* The counts must all come from between the same two flushes or resets.  */
      struct cp_arena after;
      bool stable = read_header (fd, &side->header);
      if (!(side->bytes = copy_sparse_file (fd)))
        {
          side->problem = unreadable ();
          break;
        }
      side->copy = (unsigned char *)g_bytes_get_data (side->bytes, &side->size);
      stable &= side->size >= sizeof after;
      if (!stable || !read_header (fd, &after)
          || memcmp (side->header.live.checkpoints, after.live.checkpoints,
                     sizeof after.live.checkpoints)
                 != 0)
        drop_copy (side);
    }
  if (fd >= 0)
    close (fd);
  return side->copy;
}

/* Null if the profile has a later flush than the copy knows of, and so all its counts.  */
static const struct cp_checkpoint *
choose_checkpoint (const struct cp_checkpoint both[2], uint64_t receipt)
{
  bool second_is_newer = both[1].version > both[0].version;
  const struct cp_checkpoint *newer = &both[second_is_newer], *older = &both[!second_is_newer];
  if (!newer->version || newer->flushes < receipt)
    return NULL;
  /* The newer one is written before its flush, which may not have happened.  */
  return newer->flushes > receipt && older->version && older->flushes < newer->flushes ? older
                                                                                       : newer;
}

static struct cp_bytes
bytes_at (struct side_file *side, uint64_t address, uint64_t size)
{
  uint64_t offset = address - side->header.own_address;
  if (offset <= side->size && size <= side->size - offset)
    return (struct cp_bytes){ side->copy + offset, size };
  if (size > 0)
    side->problem = DAMAGED;
  return cp_text (NULL);
}

static void
read_counts (struct side_file *side, struct cp_counts *counts, uint64_t address, uint64_t size)
{
  if (size > 0 && !cp_counts_read (counts, bytes_at (side, address, size), 1))
    side->problem = DAMAGED;
}

struct acceptance
{
  struct side_file *side;
  struct checker *checker;
};

static bool
accepts (void *context, uint64_t unit_hash, uint64_t function, unsigned kind, uint64_t index)
{
  struct acceptance *acceptance = context;
  uint64_t module_id = acceptance->side->header.live.module_id;
  if (kind < CP_KIND_COUNT
      && index < checker_length (acceptance->checker, module_id, unit_hash, function, kind))
    return true;
  acceptance->side->problem = "has counts that do not fit its program";
  return false;
}

bool
side_file_harvest (struct side_file *side, uint64_t receipt, struct checker *checker,
                   struct cp_run *run, struct cp_counts *counts)
{
  const struct cp_live_header *live = &side->header.live;
  const struct cp_checkpoint *checkpoint = choose_checkpoint (live->checkpoints, receipt);
  if (!checkpoint)
    return false;
  struct cp_counts now = { .pool = counts->pool }, baseline = now, discarded = now;
  read_counts (side, &baseline, checkpoint->address, checkpoint->baseline_size);
  read_counts (side, &discarded, checkpoint->address + checkpoint->baseline_size,
               checkpoint->discarded_size);
  cp_harvest (
      &(struct cp_harvest){ .view = { (uintptr_t)side->copy, side->header.own_address, side->size },
                            .arena = (const struct cp_arena *)side->copy,
                            .accepts = accepts,
                            .context = &(struct acceptance){ side, checker } },
      &now);
  *run = (struct cp_run){ .module_id = live->module_id,
                          .label = bytes_at (side, live->label, live->label_size),
                          .variables = bytes_at (side, live->variables, live->variables_size),
                          .runs = !checkpoint->run_written,
                          .sum_max
                          = cp_largest_arc_growth (&now, &discarded, checkpoint->largest_written),
                          .oldest = live->started,
                          .newest = live->started,
                          .lost = side->header.lost };
  return cp_counts_difference (counts, &now, &baseline) && !side->problem;
}
