/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "gathering.h"
#include "input/listing.h"
#include "input/live.h"
#include "input/receipts.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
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
      run.live_id = live_id;
      run.sequence = CP_FINAL_SEQUENCE;
      run.lost |= side->header.incomplete;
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
  int fd = open (side->path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0)
    return false;
  struct cp_pool pool = { 0 };
  struct cp_writer records = { .pool = &pool };
  const uint32_t yes = true;
  bool gathered = flock (fd, LOCK_EX | LOCK_NB) == 0
                  && seat_holds (side->path, side->header.identity.live_id);
  if (gathered)
    encode_runs (&records, side, profile, checker);
  gathered = gathered && !side->problem
             && pwrite (fd, &yes, sizeof yes, offsetof (struct cp_side_header, being_gathered))
                    == sizeof yes
             && append_records (profile_fd, cp_written (&records));
  if (gathered)
    unlink (side->path);
  cp_pool_release (&pool);
  close (fd);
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
      struct side_file *side = side_file_open (side_path);
      if (side && !side->problem && !side->running
          && side->header.identity.profile_id == profile->id)
        any |= gather (side, fd, profile, checker);
      g_clear_pointer (&side, side_file_free);
    }
  checker_free (checker);
  profile_free (profile);
  return any;
}
