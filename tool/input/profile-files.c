/* Programs may flush, fold and exit while the tool reads.  Three steps, in this order, keep their
   counts from being taken twice: copy the side files of running programs; open the profile and
   forget side files that are gone, since a fold may have dropped their receipts; read the profile,
   whose receipts say which part of each copy it holds.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "profile-files.h"
#include "files.h"
#include "live.h"
#include "output/output.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Below this, copying into the same buffer again costs less than page faults.  */
#define LEAST_MAPPED_SIZE (4 << 20)

static bool
select_run (void *context, struct cp_run *run)
{
  struct loader *loader = context;
  if (!is_selected (loader, run->label))
    return false;
  if (!loader->keep_labels)
    run->label = cp_text (NULL);
  if (!g_hash_table_contains (loader->module_files, &run->module_id))
    g_hash_table_insert (loader->module_files, g_memdup2 (&run->module_id, sizeof run->module_id),
                         g_strdup (loader->path));
  return true;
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
report_inherited (void *context, const struct cp_loss *loss)
{
  struct loader *loader = context;
  if (loss->torn)
    warning ("%s: %" PRIu64 " torn record%s dropped when the file was folded", loader->path,
             loss->torn, loss->torn == 1 ? " was" : "s were");
  if (loss->missing)
    warning ("%s: lacks counts of %" PRIu64
             " run%s, whose side files were deleted or not copied with it",
             loader->path, loss->missing, plural (loss->missing));
  if (loss->damaged)
    report_damage (loader, loader->path,
                   "%" PRIu64 " damaged record%s dropped when the file was folded", loss->damaged,
                   loss->damaged == 1 ? " was" : "s were");
}

/* Files go by their real paths, since a fold gives the same profile another inode.  */
static bool
is_first_visit (struct loader *loader, const char *path)
{
  return g_hash_table_add (loader->seen_files,
                           realpath (path, NULL) ?: g_canonicalize_filename (path, NULL));
}

static void
decode_profile (struct loader *loader, const char *path, struct cp_bytes bytes, bool named)
{
  loader->path = path;
  sources.profiles++;
  const struct cp_read_options read_options = { .weight = loader->weight,
                                                .context = loader,
                                                .select = select_run,
                                                .skipped = report_skipped,
                                                .inherited = report_inherited };
  enum cp_status status = cp_profile_read (loader->profile, bytes, &read_options);
  if (status == CP_NEWER)
    fail ("upgrade compactprof", "%s: has a newer format than this version reads", path);
  else if (status == CP_EMPTY && named)
    fail (TRAIN_FIRST, "%s: is empty", path);
  else if (status == CP_EMPTY)
    warning ("%s: is empty", path);
  else if (status != CP_OK && named)
    fail ("give a profile such as prof.bin, a directory or an instrumented binary",
          "%s: is not a compactprof profile", path);
  else if (status != CP_OK)
    report_damage (loader, path, "is not a compactprof profile");
}

static void
read_profile (struct loader *loader, const char *path, int fd, bool named)
{
  struct stat status;
  if (!stat_between_appends (fd, &status))
    fail_system ("read", path);
  if (!S_ISREG (status.st_mode) || status.st_size < LEAST_MAPPED_SIZE)
    {
      if (!read_open_file (fd, loader->buffer, &status))
        fail_system ("read", path);
      decode_profile (loader, path, buffer_bytes (loader->buffer), named);
      return;
    }
  void *bytes = mmap (NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (bytes == MAP_FAILED)
    fail_system ("read", path);
  decode_profile (loader, path, (struct cp_bytes){ bytes, status.st_size }, named);
  munmap (bytes, status.st_size);
}

/* A new array of struct side_file.  Those of dead programs are copied later, one at a time.  */
static GPtrArray *
open_side_files (struct loader *loader, const char *profile)
{
  GPtrArray *sides = g_ptr_array_new_with_free_func (side_file_free);
  g_autoptr (GPtrArray) paths = list_companions (profile, ROLE_SIDE_FILE);
  for (EACH (char, path, paths))
    {
      struct side_file *side = is_first_visit (loader, path) ? side_file_open (path) : NULL;
      if (!side)
        continue;
      if (side->running && !side->problem)
        side_file_copy (side);
      g_ptr_array_add (sides, side);
    }
  return sides;
}

static void
add_side_file (struct loader *loader, struct side_file *side, uint64_t receipt,
               struct checker *checker)
{
  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool };
  struct cp_run run;
  loader->path = side->path;
  if (side_file_harvest (side, receipt, checker, &run, &counts) && select_run (loader, &run))
    {
      cp_counts_merge (&cp_profile_add_run (loader->profile, &run, loader->weight)->counts, &counts,
                       loader->weight);
      ++*(side->running ? &sources.running : &sources.killed);
    }
  if (side->header.live.incomplete)
    warning ("%s: could not grow, as when the disk is full, so some counts are missing",
             side->path);
  cp_pool_release (&pool);
}

static void
add_side_files (struct loader *loader, const char *profile, GPtrArray *sides)
{
  struct checker *checker = checker_new (loader->profile);
  size_t orphans = 0;
  for (size_t total = sides->len; sides->len > 0; g_ptr_array_set_size (sides, sides->len - 1))
    {
      struct side_file *side = sides->pdata[sides->len - 1];
      const struct cp_live_header *live = &side->header.live;
      uint64_t live_id = side->header.identity.live_id;
      uint64_t sequence = cp_profile_sequence (loader->profile, live_id, 1);
      if (!side->problem && !output_keeps_side_file (profile, live_id, sequence)
          && sequence != CP_FINAL_SEQUENCE)
        {
          if (!find_module (loader->profile, live->module_id))
            orphans++;
          else if (side->running ? side->copy != NULL : side_file_copy (side))
            add_side_file (loader, side, sequence, checker);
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

void
load_profile (struct loader *loader, const char *path, bool named)
{
  /* Another name may lead to the same file, and yet have companions of its own.  */
  if (!g_hash_table_add (loader->seen_files, g_strconcat ("named ", path, NULL)))
    return;
  g_autoptr (GPtrArray) sides = open_side_files (loader, path),
                        files = list_companions (path, ROLE_SIBLING);
  named &= files->len == 0;
  g_ptr_array_insert (files, 0, g_strdup (path));

  g_autofree int *fds = g_new (int, files->len);
  for (guint i = 0; i < files->len; i++)
    if ((fds[i] = open (files->pdata[i], O_RDONLY | O_CLOEXEC)) < 0 && errno != ENOENT)
      fail_system ("read", files->pdata[i]);
  if (named && fds[0] < 0)
    fail (TRAIN_FIRST, "%s: %s", path, g_strerror (ENOENT));
  for (guint i = sides->len; i-- > 0;)
    if (access (((struct side_file *)sides->pdata[i])->path, F_OK) != 0)
      g_ptr_array_remove_index (sides, i);

  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];
      if (fds[i] < 0)
        continue;
      if (is_first_visit (loader, file))
        read_profile (loader, file, fds[i], named);
      close (fds[i]);
    }
  if (sides->len > 0)
    add_side_files (loader, path, sides);
}
