/* SPDX-License-Identifier: MIT-0  */
#include "gather.h"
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

long
cp_lock_side_file (const char *path, bool may_create, struct stat *status)
{
  /* The runtime follows addresses that it keeps there, so nobody else may write to it.  */
  const int flags = O_RDWR | O_NOFOLLOW | O_NONBLOCK;
  long fd = may_create ? cp_open (path, flags | O_CREAT | O_EXCL, 0644) : -EEXIST;
  bool created = fd >= 0;
  if (fd == -EEXIST && (fd = cp_open (path, flags, 0)) < 0)
    return -EBUSY;
  if (fd < 0)
    return fd;
  long error = cp_try_flock (fd, LOCK_EX);
  if (!error && cp_status_of_file (fd, status) == 0 && cp_is_regular (status)
      && status->st_nlink == 1 && (created || status->st_uid == cp_file_user ()))
    return fd;
  if (created && error && error != -EAGAIN)
    cp_remove_file (path);
  cp_close (fd);
  return error && error != -EAGAIN ? error : -EBUSY;
}

/* A run from before "lcov -z" must not join the generation after it.  */
static void
write_dead_run (struct cp_writer *records, const char *profile, const struct cp_run *run,
                struct cp_counts *counts)
{
  bool is_old = cp_may_predate_sentinel (records->pool, profile, run->newest);
  if (is_old)
    cp_write_mark_record (records, run->newest);
  cp_write_run_record (records, run, counts);
  if (is_old)
    cp_write_mark_record (records, cp_nanoseconds_now ());
}

/* False if an arena is damaged, which is for the tool to report.  */
static bool
encode_dead_runs (struct cp_writer *records, struct cp_bytes file, const char *profile)
{
  const struct cp_side_header *header = (const struct cp_side_header *)file.data;
  uint64_t live_id = header->identity.live_id;
  for (unsigned i = 0; i < CP_SIDE_ARENAS_MAX; i++)
    {
      struct cp_harvest job = { 0 };
      if (!cp_view_arena (&job.view, file, i))
        continue;
      const struct cp_arena *arena = job.view.arena;
      /* Reading the profile is slow, and needless unless an append was cut short.  */
      uint64_t sequence = arena->version & CP_PENDING || header->being_gathered
                              ? cp_stored_sequence (records->pool, profile, live_id, arena->part)
                              : 0;
      const struct cp_checkpoint *checkpoint = cp_fitting_checkpoint (arena, sequence);
      struct cp_counts counts = { .pool = records->pool };
      struct cp_run run;
      if (!checkpoint)
        continue;
      bool gained = cp_take_unwritten (job, checkpoint, &run, &counts);
      if (!run.module_id)
        return false;
      run.live_id = live_id;
      run.sequence = CP_FINAL_SEQUENCE;
      run.lost |= header->incomplete;
      if (gained || run.lost)
        write_dead_run (records, profile, &run, &counts);
    }
  cp_write_receipt_record (records, live_id, CP_WHOLE_FILE, CP_FINAL_SEQUENCE);
  return !records->pool->failed;
}

static bool
move_to_profile (const char *profile, long fd, struct cp_bytes file)
{
  const struct cp_side_identity *identity = (const struct cp_side_identity *)file.data;
  struct cp_pool pool = { 0 };
  struct cp_writer records = { .pool = &pool };
  const uint32_t yes = true;
  bool moved = encode_dead_runs (&records, file, profile)
               && !cp_write_all_at (fd, &yes, sizeof yes,
                                    offsetof (struct cp_side_header, being_gathered));
  if (moved)
    {
      int error
          = cp_store (&pool, &(struct cp_store_request){ .path = profile,
                                                         .records = cp_written (&records),
                                                         .only_profile = identity->profile_id })
                .error;
      cp_consume_signal_of (error);
      /* Whoever deleted its profile did not want these counts either.  */
      moved = !error || error == ESTALE;
    }
  cp_pool_release (&pool);
  return moved;
}

bool
cp_gather (const char *profile, const char *path, long fd, const struct stat *status)
{
  struct cp_bytes file = { NULL, status->st_size };
  if (file.size >= sizeof (struct cp_side_header))
    {
      if (!(file.data = cp_map_file_for_reading (fd, file.size)))
        return false;
      const struct cp_side_header *header = (const struct cp_side_header *)file.data;
      bool spent = !header->identity.magic
                   || (header->identity.magic == CP_SIDE_MAGIC
                       && !cp_writer_may_live (cp_read_proc, &header->writer)
                       && (!header->identity.profile_id || move_to_profile (profile, fd, file)));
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

static void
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
  long fd = path ? cp_lock_side_file (path, false, &status) : -ENOENT;
  if (fd < 0)
    return;
  cp_gather (sweep->profile, path, fd, &status);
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
