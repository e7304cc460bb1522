/* SPDX-License-Identifier: MIT-0  */
#include "gather.h"
#include "base/heat.h"
#include "harvest/unwritten.h"
#include "format/profile-write.h"
#include "home.h"
#include "os/host.h"
#include "os/mapped-file.h"
#include "os/thread.h"
#include "store.h"

size_t
cp_read_proc (const char *path, bool is_link, char *text, size_t size)
{
  long fd = is_link ? -1 : cp_open (path, O_RDONLY, 0);
  long result = is_link ? cp_read_link (path, text, size) : fd < 0 ? fd : cp_read (fd, text, size);
  if (fd >= 0)
    cp_close (fd);
  return result > 0 ? result : 0;
}

/* NFS keeps a link to a deleted file while it is open, so only the name tells.  */
static bool
is_ours_at (const char *path, const struct stat *status)
{
  struct stat named;
  return status->st_uid == cp_file_user () && cp_status_of_link (path, &named) == 0
         && cp_same_file (&named, status);
}

long
cp_lock_side_file (const char *path, unsigned mode, struct stat *status)
{
  const int flags = O_RDWR | O_NOFOLLOW | O_NONBLOCK;
  long fd = mode ? cp_open_unnoticed (path, flags | O_CREAT | O_EXCL, mode) : -EEXIST;
  bool created = fd >= 0;
  if (fd == -EEXIST && (fd = cp_open (path, flags, 0)) < 0)
    return -EBUSY;
  if (fd < 0)
    return fd;
  long error = cp_try_flock (fd, LOCK_EX);
  if (!error && cp_status_of_file (fd, status) == 0 && cp_is_regular (status)
      && status->st_nlink == 1 && (created || is_ours_at (path, status)))
    return fd;
  if (created && error && error != -EAGAIN)
    cp_remove_file (path);
  cp_close (fd);
  return error && error != -EAGAIN ? error : -EBUSY;
}

static CP_SELDOM uint64_t
find_receipt (const struct cp_gatherer *gatherer, uint64_t part)
{
  return cp_stored_sequence (gatherer->records->pool, gatherer->profile, gatherer->live_id, part);
}

/* A run from before "lcov -z" must not join the generation after it.  */
static CP_SELDOM void
write_dead_run (const struct cp_gatherer *gatherer, const struct cp_run *run,
                struct cp_counts *counts)
{
  struct cp_writer *records = gatherer->records;
  bool is_old = cp_may_predate_sentinel (records->pool, gatherer->profile, run->newest);
  if (is_old)
    cp_write_mark_record (records, run->newest);
  cp_write_run_record (records, run, counts);
  if (is_old)
    cp_write_mark_record (records, cp_nanoseconds_now ());
}

static bool
move_to_profile (const char *profile, long fd, struct cp_bytes file, bool *folded)
{
  const struct cp_side_identity *identity = (const struct cp_side_identity *)file.data;
  struct cp_pool pool = { 0 };
  struct cp_writer records = { .pool = &pool };
  bool sound = cp_take_dead_runs (
      &(struct cp_gatherer){ find_receipt, write_dead_run, &records, profile, identity->live_id },
      file);
  cp_write_receipt_record (&records, identity->live_id, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);
  const uint32_t yes = true;
  bool moved = sound && !pool.failed
               && !cp_write_all_at (fd, &yes, sizeof yes,
                                    offsetof (struct cp_side_header, being_gathered));
  if (moved)
    {
      struct cp_store_result result
          = cp_store (&pool, &(struct cp_store_request){ .path = profile,
                                                         .records = cp_written (&records),
                                                         .only_profile = identity->profile_id });
      cp_consume_signal_of (result.error);
      *folded |= result.folded;
      /* Whoever deleted its profile did not want these counts either.  */
      moved = !result.error || result.error == ESTALE;
    }
  cp_pool_release (&pool);
  return moved;
}

bool
cp_gather (const char *profile, const char *path, long fd, const struct stat *status, bool *folded)
{
  struct cp_bytes file = { NULL, status->st_size };
  if (file.size >= sizeof (struct cp_side_header))
    {
      if (!(file.data = cp_map_file_for_reading (fd, file.size)))
        return false;
      const struct cp_side_header *header = (const struct cp_side_header *)file.data;
      bool spent
          = !header->identity.magic
            || (header->identity.magic == CP_SIDE_MAGIC
                && !cp_writer_may_live (cp_read_proc, cp_process_id (), &header->writer)
                && (!header->identity.profile_id || move_to_profile (profile, fd, file, folded)));
      cp_unmap_memory ((void *)file.data, file.size);
      if (!spent)
        return false;
    }
  else if (file.size)
    return false;
  return cp_remove_file (path) == 0;
}

struct sweep
{
  struct cp_pool *pool;
  const char *profile;
  struct cp_bytes stem; /* The profile's last component.  */
};

static CP_SELDOM void
gather_if_side_file (const char *name, void *context)
{
  const struct sweep *sweep = context;
  const size_t suffix_size = sizeof CP_LIVE_SUFFIX - 1;
  if (__builtin_strlen (name) <= sweep->stem.size + suffix_size
      || __builtin_memcmp (name, sweep->stem.data, sweep->stem.size) != 0
      || __builtin_memcmp (name + sweep->stem.size, CP_LIVE_SUFFIX, suffix_size) != 0)
    return;
  unsigned seat = 0;
  for (name += sweep->stem.size + suffix_size; *name >= '0' && *name <= '9'; name++)
    if ((seat = seat * 10 + *name - '0') >> CP_SEAT_BITS)
      return;
  const char *path = *name ? NULL : cp_side_path (sweep->pool, sweep->profile, seat);
  struct stat status;
  long fd = path ? cp_lock_side_file (path, 0, &status) : -ENOENT;
  if (fd < 0)
    return;
  cp_gather (sweep->profile, path, fd, &status, &(bool){ false });
  cp_close (fd);
}

void
cp_gather_all (struct cp_pool *pool, const char *profile)
{
  struct cp_bytes directory = cp_text (profile);
  while (directory.size && directory.data[directory.size - 1] != '/')
    directory.size--;
  struct sweep sweep = { pool, profile, cp_text (profile + directory.size) };
  cp_list_directory (pool,
                     directory.size ? (const char *)cp_bytes_copy (pool, directory).data : ".",
                     gather_if_side_file, &sweep);
}
