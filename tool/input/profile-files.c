/* Programs may flush, fold, gather and exit while the tool reads.  Three steps, in this order, take
   their counts exactly once: copy the side files; open the profile, again if a side file has gone,
   since a fold may have dropped its receipts; read the profile, whose receipts say which part of
   each copy it holds.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "profile-files.h"
#include "claim.h"
#include "files.h"
#include "format1/profile.h"
#include "format1/side-file.h"
#include "format1/side-runs.h"
#include "history.h"
#include "listing.h"
#include "live.h"
#include "locks.h"
#include "model/text-table.h"
#include "receipts.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Below this, copying into the same buffer again costs less than page faults.  */
constexpr int LEAST_MAPPED_SIZE = 4 << 20;

/* One of a profile's files.  */
struct reading
{
  const char *path;
  int fd;
  bool named; /* The user named it, so it has to be a profile.  */
  bool in_format1;
  uint64_t id;
};

static bool
select_read_run (void *loader, struct cp_run *run)
{
  return select_run (loader, run);
}

static void
report_skipped (void *context, const struct cp_record *record)
{
  static const char *const causes[] = { [CP_BAD_CHECKSUM] = "fails its checksum",
                                        [CP_GARBAGE] = "is unreadable",
                                        [CP_TRUNCATED] = "is cut off, with whatever followed it",
                                        [CP_MALFORMED] = "is malformed" };
  struct loader *loader = context;
  if (record->damage == CP_TORN)
    warning ("%s: skipped torn record %zu at offset %zu (%zu bytes): its writer was killed or ran "
             "out of space",
             loader->path, record->number, record->offset, record->size);
  else
    report_damage (loader, loader->path, "record %zu at offset %zu (%zu bytes) %s", record->number,
                   record->offset, record->size, causes[record->damage]);
}

static void
report_missing (const char *path, uint64_t count)
{
  if (count)
    warning ("%s: lacks counts of %" PRIu64 " run%s, killed or still going, whose side file%s (%s"
             "N) %s deleted or not copied with it",
             path, count, plural (count), plural (count), "*" CP_LIVE_SUFFIX,
             count == 1 ? "was" : "were");
}

static void
report_inherited (void *context, const struct cp_loss *loss)
{
  struct loader *loader = context;
  if (loss->torn)
    warning ("%s: %" PRIu64 " torn record%s dropped when the file was folded", loader->path,
             loss->torn, loss->torn == 1 ? " was" : "s were");
  report_missing (loader->path, loss->missing);
  if (loss->damaged)
    report_damage (loader, loader->path,
                   "%" PRIu64 " damaged record%s dropped when the file was folded", loss->damaged,
                   loss->damaged == 1 ? " was" : "s were");
}

static void
restore_receipts (struct cp_profile *profile, struct cp_table earlier)
{
  const struct cp_table latest = profile->receipts;
  profile->receipts = earlier;
  CP_FOR_EACH (struct cp_receipt, receipt, &latest)
    cp_profile_add_receipt (profile, receipt->live_id, receipt->part, receipt->sequence);
}

static bool
decode_profile (struct loader *loader, struct reading *file, struct cp_bytes bytes, GError **error)
{
  const char *path = loader->path = file->path;
  sources.profiles++;
  const struct cp_read_options read_options
      = { .weight = loader->weight,
          .defer = loader->defers_counts && !loader->skip_damaged,
          .context = loader,
          .select = select_read_run,
          .skipped = report_skipped,
          .inherited = report_inherited };
  struct cp_table earlier_receipts = loader->profile->receipts;
  loader->profile->receipts = (struct cp_table){ 0 };
  enum cp_status status = cp_profile_read (loader->profile, bytes, &read_options);
  if ((file->in_format1 = status == CP_OLDER))
    status = format1_profile_read (loader->profile, bytes, &read_options);
  report_missing (path, count_missing_side_files (path, &loader->profile->receipts));
  restore_receipts (loader->profile, earlier_receipts);
  if (status == CP_NEWER)
    return set_error (error, "upgrade compactprof",
                      "%s: has a newer format than this version reads", path);
  if (status == CP_EMPTY && file->named)
    return set_error (error, TRAIN_FIRST, "%s: is empty", path);
  if (status != CP_OK && file->named)
    return set_error (error,
                      "give a profile such as prof.bin, a directory or an instrumented binary",
                      "%s: is not a compactprof profile", path);
  if (status == CP_EMPTY)
    warning ("%s: is empty", path);
  else if (status != CP_OK)
    report_damage (loader, path, "is not a compactprof profile");
  return true;
}

static bool
read_profile (struct loader *loader, struct reading *file, GError **error)
{
  struct stat status;
  if (!stat_between_appends (file->fd, &status))
    return set_system_error (error, "read", file->path);
  if (!S_ISREG (status.st_mode) || status.st_size < LEAST_MAPPED_SIZE)
    return read_open_file (file->fd, loader->buffer, &status)
               ? decode_profile (loader, file, buffer_bytes (loader->buffer), error)
               : set_system_error (error, "read", file->path);
  void *bytes = mmap (NULL, status.st_size, PROT_READ, MAP_PRIVATE, file->fd, 0);
  if (bytes == MAP_FAILED)
    return set_system_error (error, "read", file->path);
  bool decoded = decode_profile (loader, file, (struct cp_bytes){ bytes, status.st_size }, error);
  munmap (bytes, status.st_size);
  return decoded;
}

/* A new array of struct side_file.  */
static GPtrArray *
open_side_files (struct loader *loader, const GPtrArray *profiles)
{
  GPtrArray *sides = g_ptr_array_new_with_free_func (side_file_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  for (EACH (char, profile, profiles))
    g_ptr_array_extend_and_steal (paths, list_companions (profile, ROLE_SIDE_FILE));
  for (EACH (char, path, paths))
    {
      struct side_file *side = !is_format1_side_name (path) && is_first_visit (loader, path)
                                   ? side_file_open (path)
                                   : NULL;
      if (!side)
        continue;
      if (!side->problem)
        side_file_copy (side);
      side_file_close (side);
      g_ptr_array_add (sides, side);
    }
  return sides;
}

static void
add_side_file (struct loader *loader, struct side_file *side, struct checker *checker)
{
  if (side->running && loader->history && !history_admit_running (loader->history))
    return;
  bool counted = false;
  loader->path = side->path;
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_pool pool = { 0 };
      struct cp_counts counts = { .pool = &pool };
      struct cp_run run;
      counted |= side_file_harvest (side, i, loader->profile, checker, &run, &counts)
                 && loader_add_run (loader, &run, &counts);
      cp_pool_release (&pool);
    }
  sources.running += counted && side->running;
  sources.killed += counted && !side->running && !side->header.ended;
  if (side->header.incomplete)
    warning ("%s: could not grow, as when the disk is full, so some counts are missing",
             side->path);
}

static bool
has_id (const GArray *files, uint64_t id)
{
  for (EACH_ELEMENT (struct reading, file, files))
    if (file->id == id)
      return true;
  return false;
}

static void
add_side_files (struct loader *loader, const char *profile, const GArray *files, GPtrArray *sides)
{
  struct checker *checker = checker_new (loader->profile);
  size_t orphans = 0;
  for (size_t total = sides->len; sides->len > 0; g_ptr_array_set_size (sides, sides->len - 1))
    {
      struct side_file *side = sides->pdata[sides->len - 1];
      uint64_t live_id = side->header.identity.live_id;
      uint64_t sequence = cp_profile_sequence (loader->profile, live_id, CP_WHOLE_FILE);
      if (!side->problem && !claim_keeps_side_file (profile, live_id)
          && sequence != CP_FINAL_SEQUENCE)
        {
          if (has_id (files, side->header.identity.profile_id))
            add_side_file (loader, side, checker);
          else
            orphans++;
        }
      if (side->problem)
        report_damage (loader, side->path, "%s", side->problem);
      progress ("reading side files", total - sides->len + 1, total);
    }
  if (orphans)
    warning ("%s: skipped %zu side file%s of an earlier profile of this name; 'compactprof reset' "
             "deletes them",
             profile, orphans, plural (orphans));
  checker_free (checker);
}

static void
close_reading (void *data)
{
  const struct reading *file = data;
  if (file->fd >= 0)
    close (file->fd);
}

/* A new array of struct reading, which point into PATHS.  */
static GArray *
open_files (const GPtrArray *paths, bool named, GError **error)
{
  g_autoptr (GArray) files = g_array_new (false, false, sizeof (struct reading));
  g_array_set_clear_func (files, close_reading);
  for (EACH (char, path, paths))
    {
      struct reading file = { path, open (path, O_RDONLY | O_CLOEXEC), named, false, 0 };
      struct cp_header header;
      if (file.fd >= 0 && pread (file.fd, &header, sizeof header, 0) == sizeof header)
        file.id = header.id;
      if (file.fd >= 0)
        g_array_append_val (files, file);
      else if (errno != ENOENT)
        return set_system_error (error, "read", path), NULL;
      else if (named)
        return set_error (error, TRAIN_FIRST, "%s: %s", path, g_strerror (ENOENT)), NULL;
    }
  return g_steal_pointer (&files);
}

/* Returns whether there were any.  */
static bool
forget_vanished (GPtrArray *sides)
{
  guint before = sides->len;
  for (guint i = before; i-- > 0;)
    {
      const struct side_file *side = sides->pdata[i];
      if (!side->problem && !seat_holds (side->path, side->header.identity.live_id))
        g_ptr_array_remove_index (sides, i);
    }
  return sides->len < before;
}

bool
load_profile (struct loader *loader, const char *path, bool named, GError **error)
{
  /* Another name may lead to the same file, and yet have companions of its own.  */
  g_autofree char *visit = g_strconcat ("named ", path, NULL);
  if (!text_table_add (&loader->seen_files, &loader->pool, visit))
    return true;
  g_autoptr (GPtrArray) paths = list_companions (path, ROLE_SIBLING);
  g_ptr_array_insert (paths, 0, g_strdup (path));
  g_autoptr (GPtrArray) sides = open_side_files (loader, paths),
                        old_sides = format1_open_side_files (loader, path);
  if (loader->history)
    history_enter (loader->history, paths);
  g_autoptr (GArray) files = NULL;
  do
    {
      g_clear_pointer (&files, g_array_unref);
      if (!(files = open_files (paths, named && paths->len == 1, error)))
        return false;
    }
  while (forget_vanished (sides));
  format1_forget_vanished (old_sides);

  bool any_in_format1 = false;
  for (EACH_ELEMENT (struct reading, file, files))
    {
      if (is_first_visit (loader, file->path) && !read_profile (loader, file, error))
        return false;
      any_in_format1 |= file->in_format1;
    }
  format1_add_side_files (loader, path, old_sides, any_in_format1);
  if (sides->len > 0)
    add_side_files (loader, path, files, sides);
  return true;
}
