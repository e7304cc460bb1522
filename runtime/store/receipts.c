/* A receipt only matters while there is a side file that could be counted twice.
   SPDX-License-Identifier: MIT-0  */
#include "receipts.h"
#include "abi/side-identity.h"
#include "format/profile-read.h"
#include "os/file.h"
#include "paths.h"

struct seat
{
  uint64_t number, zero;
  bool examined, unknown;
  uint64_t live_id;
};

static void
examine_seat (struct seat *seat, const char *side_path)
{
  struct cp_side_identity identity = { 0 };
  long fd = side_path ? cp_open_unnoticed (side_path, O_RDONLY | O_NONBLOCK, 0) : -ENOMEM;
  seat->examined = true;
  seat->unknown = fd < 0 ? fd != -ENOENT : cp_read (fd, &identity, sizeof identity) < 0;
  seat->live_id = identity.live_id;
  if (fd >= 0)
    cp_close (fd);
}

bool
cp_seat_is_held (struct cp_pool *pool, const char *path, uint64_t live_id)
{
  struct seat seat;
  examine_seat (&seat, cp_side_path (pool, path, cp_seat_of (live_id)));
  return seat.live_id == live_id;
}

void
cp_drop_spent_receipts (struct cp_profile *profile, const char *path)
{
  struct cp_table seats = { 0 };
  CP_FOR_EACH (struct cp_receipt, receipt, &profile->receipts)
    {
      struct seat *seat
          = cp_table_get (&seats, profile->pool, cp_seat_of (receipt->live_id), 0, sizeof *seat);
      if (!seat)
        return;
      if (!seat->examined)
        examine_seat (seat, cp_side_path (profile->pool, path, seat->number));
      if (seat->unknown || seat->live_id == receipt->live_id)
        continue;
      if (receipt->part == CP_WHOLE_FILE && receipt->sequence != CP_FINAL_SEQUENCE)
        profile->loss.missing = cp_saturating_add (profile->loss.missing, 1);
      receipt->sequence = 0;
    }
}

static struct cp_bytes
read_whole_file (struct cp_pool *pool, long fd)
{
  long size = cp_seek_end (fd), done = 0;
  unsigned char *bytes = size >= 0 && cp_seek (fd, 0) == 0 ? cp_pool_allocate (pool, size) : NULL;
  for (long got; bytes && done < size && (got = cp_read (fd, bytes + done, size - done)) > 0;)
    done += got;
  pool->failed |= done != size;
  return (struct cp_bytes){ bytes, done };
}

static bool
leave_out (void *context, struct cp_run *run)
{
  (void)context, (void)run;
  return false;
}

uint64_t
cp_stored_sequence (struct cp_pool *pool, const char *path, uint64_t live_id, uint64_t part)
{
  long fd = cp_open (path, O_RDONLY | O_NONBLOCK, 0);
  if (fd < 0)
    {
      pool->failed |= fd != -ENOENT;
      return 0;
    }
  struct cp_pool scratch = { 0 };
  struct cp_profile profile = { .pool = &scratch };
  cp_profile_read (&profile, read_whole_file (&scratch, fd),
                   &(struct cp_read_options){ .borrow = true, .select = leave_out });
  cp_close (fd);
  uint64_t sequence = scratch.failed ? 0 : cp_profile_sequence (&profile, live_id, part);
  pool->failed |= scratch.failed;
  cp_pool_release (&scratch);
  return sequence;
}
