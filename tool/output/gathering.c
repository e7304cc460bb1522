/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "gathering.h"
#include "harvest/unwritten.h"
#include "input/format1/side-file.h"
#include "input/listing.h"
#include "input/live.h"
#include "input/receipts.h"
#include <errno.h>
#include <unistd.h>

bool
append_records (int fd, struct cp_bytes records)
{
  off_t size = lseek (fd, 0, SEEK_END);
  ssize_t written = write (fd, records.data, records.size);
  if (written >= 0 && written != (ssize_t)records.size && ftruncate (fd, size) == 0)
    errno = ENOSPC;
  return written == (ssize_t)records.size;
}

static void
encode_runs (struct cp_writer *records, struct side_file *side, const struct cp_profile *profile,
             struct checker *checker)
{
  uint64_t live_id = side->header.identity.live_id;
  side_file_copy (side);
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_counts counts = { .pool = records->pool };
      struct cp_run run;
      if (!side_file_harvest (side, i, profile, checker, &run, &counts))
        continue;
      cp_make_run_last (&run, &side->header);
      cp_write_run_record (records, &run, &counts);
    }
  cp_write_receipt_record (records, live_id, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);
}

/* If the tool dies before it has deleted the file, the flag makes the next gatherer heed the
   receipts.  */
static bool
gather (struct side_file *side, int profile_fd, const struct cp_profile *profile,
        struct checker *checker)
{
  struct cp_pool pool = { 0 };
  struct cp_writer records = { .pool = &pool };
  encode_runs (&records, side, profile, checker);
  /* NFS may refuse the data only when a descriptor is closed.  */
  bool gathered = !side->problem && side_file_mark_gathered (side)
                  && append_records (profile_fd, cp_written (&records))
                  && close (dup (profile_fd)) == 0;
  if (gathered)
    unlink (side->path);
  cp_pool_release (&pool);
  return gathered;
}

bool
gather_side_files (const char *path, int fd)
{
  g_autoptr (GPtrArray) paths = list_companions (path, ROLE_SIDE_FILE);
  if (paths->len == 0)
    return false;
  struct cp_profile *profile = read_receipts (path);
  struct checker *checker = checker_new (profile);
  bool any = false;
  for (EACH (char, side_path, paths))
    {
      if (is_format1_side_name (side_path))
        continue;
      struct side_file *side = side_file_seize (side_path);
      if (!side)
        side_file_remove_if_idle (side_path);
      else if (side->header.identity.profile_id == profile->id)
        any |= gather (side, fd, profile, checker);
      g_clear_pointer (&side, side_file_free);
    }
  checker_free (checker);
  profile_free (profile);
  return any;
}
