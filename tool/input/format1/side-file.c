/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "side-file.h"
#include "input/files.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

constexpr int COPY_ATTEMPTS = 10;

bool
is_format1_side_name (const char *path)
{
  const size_t digits = 16;
  const char *suffix = g_strrstr (path, CP_LIVE_SUFFIX);
  const char *id = suffix ? suffix + strlen (CP_LIVE_SUFFIX) : "";
  return strspn (id, "0123456789abcdef") == digits && !id[digits];
}

static bool
read_header (int fd, struct format1_header *header)
{
  return pread (fd, header, sizeof *header, 0) == sizeof *header;
}

struct format1_side *
format1_side_open (const char *path)
{
  /* The process holds a shared flock, and NFS lets only a writer try for the exclusive one.  */
  int fd = open (path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0 && (fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0 && errno == ENOENT)
    return NULL;
  const char *problem = fd < 0 ? unreadable () : NULL;
  struct format1_side *side = g_new0 (struct format1_side, 1);
  side->path = g_strdup (path);
  side->arena.problem = problem;
  if (problem)
    return side;
  bool begun = read_header (fd, &side->arena.header) && side->arena.header.magic != 0;
  side->running = begun && flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  side->live_id = side->arena.header.live_id;
  close (fd);
  if (!begun)
    g_clear_pointer (&side, format1_side_free);
  else if (side->arena.header.magic != FORMAT1_MAGIC)
    side->arena.problem = "is damaged";
  return side;
}

void
format1_side_free (struct format1_side *side)
{
  g_bytes_unref (side->copy);
  g_free (side->path);
  g_free (side);
}

bool
format1_side_copy (struct format1_side *side)
{
  int fd = open (side->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct format1_header *before = &side->arena.header, after;
  for (int attempt = 0; fd >= 0 && !side->copy && attempt < COPY_ATTEMPTS; attempt++)
    {
      /* The counts must all come from between the same two flushes or resets.  */
      bool stable = read_header (fd, before);
      if (!(side->copy = copy_sparse_file (fd)))
        {
          side->arena.problem = unreadable ();
          break;
        }
      if (!stable || !read_header (fd, &after)
          || memcmp (before->checkpoints, after.checkpoints, sizeof after.checkpoints) != 0)
        g_clear_pointer (&side->copy, g_bytes_unref);
    }
  if (fd >= 0)
    close (fd);
  if (side->copy)
    side->arena.file = shared_bytes (side->copy);
  return side->copy;
}

/* Null if the profile has a later flush than the copy knows of, and so all its counts.  */
static const struct format1_checkpoint *
choose_checkpoint (const struct format1_checkpoint both[2], uint64_t receipt)
{
  bool second_is_newer = both[1].version > both[0].version;
  const struct format1_checkpoint *newer = &both[second_is_newer], *older = &both[!second_is_newer];
  if (!newer->version || newer->flushes < receipt)
    return NULL;
  /* The newer one is written before its flush, which may not have happened.  */
  return newer->flushes > receipt && older->version && older->flushes < newer->flushes ? older
                                                                                       : newer;
}

static void
read_counts (struct format1_arena *arena, struct cp_counts *counts, uint64_t address, uint64_t size)
{
  if (!cp_counts_read (counts, format1_bytes_at (arena, address, size), 1))
    arena->problem = "is damaged";
}

static uint64_t
gain_over (uint64_t now, uint64_t before)
{
  return now - MIN (now, before);
}

static uint64_t
count_of_value (const struct cp_top *top, uint64_t value)
{
  for (size_t i = 0; top && i < top->length; i++)
    if (top->pairs[i].value == value)
      return top->pairs[i].count;
  return 0;
}

/* These two leave in NOW what it has gained.  */

static void
subtract_site (struct cp_top *now, const struct cp_top *before)
{
  uint64_t left = now->total = gain_over (now->total, before ? before->total : 0);
  for (struct cp_pair *pair = now->pairs; pair < now->pairs + now->length; pair++)
    {
      /* BEFORE may have dropped this value.  */
      uint64_t count = gain_over (pair->count, count_of_value (before, pair->value));
      left -= pair->count = MIN (count, left);
    }
}

static void
subtract_vector (struct cp_vector *now, const struct cp_vector *before)
{
  enum cp_rule rule = cp_kind_rule (now->kind);
  for (size_t i = 0; i < now->length; i++)
    if (rule == CP_SUM)
      now->values[i] = gain_over (now->values[i], cp_vector_value (before, i));
    else if (rule != CP_TOP)
      now->values[i] *= now->values[i] != cp_vector_value (before, i);
    else if (now->values[i])
      {
        subtract_site (cp_vector_site (now, i), cp_vector_site (before, i));
        now->values[i] *= cp_vector_site (now, i)->total > 0;
      }
}

/* Returns whether anything is left.  */
static bool
subtract_counts (struct cp_counts *now, const struct cp_counts *before)
{
  bool gained = false;
  CP_FOR_EACH (struct cp_function, function, &now->functions)
    {
      const struct cp_function *old = cp_counts_find (before, function->unit_hash, function->index);
      for (struct cp_vector *vector = function->vectors; vector; vector = vector->next)
        subtract_vector (vector, cp_function_vector (old, vector->kind));
      gained |= function_ran (function);
    }
  return gained;
}

bool
format1_unwritten_run (struct format1_arena *arena, uint64_t receipt, struct cp_run *run,
                       struct cp_counts *counts)
{
  const struct format1_header *header = &arena->header;
  const struct format1_checkpoint *checkpoint = choose_checkpoint (header->checkpoints, receipt);
  if (!checkpoint)
    return false;
  struct cp_counts now = { .pool = counts->pool }, written = now, discarded = now, kept = now;
  read_counts (arena, &written, checkpoint->address, checkpoint->baseline_size);
  read_counts (arena, &discarded, checkpoint->address + checkpoint->baseline_size,
               checkpoint->discarded_size);
  format1_harvest (arena, &now);
  cp_counts_merge (&kept, &now, 1);
  subtract_counts (&kept, &discarded);
  *run = (struct cp_run){ .module_id = header->module_id,
                          .label = format1_bytes_at (arena, header->label, header->label_size),
                          .variables
                          = format1_bytes_at (arena, header->variables, header->variables_size),
                          .runs = !checkpoint->run_written,
                          .sum_max
                          = gain_over (cp_counts_largest_arc (&kept), checkpoint->largest_written),
                          .oldest = header->started,
                          .newest = header->started,
                          .lost = header->lost };
  bool gained = subtract_counts (&now, &written);
  cp_counts_merge (counts, &now, 1);
  return gained && !arena->problem;
}
