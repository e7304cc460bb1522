/* SPDX-License-Identifier: MIT-0  */
#include "home.h"
#include "abi/workflow.h"
#include "format/profile-write.h"
#include "os/host.h"
#include "paths.h"

/* The clock of a file system lags by less than this.  */
#define FILE_TIME_LAG 20000000

bool
cp_may_predate_sentinel (struct cp_pool *pool, const char *path, uint64_t time)
{
  struct stat status;
  const char *sentinel = cp_path_beside (pool, path, CP_SENTINEL);
  return sentinel && cp_status_of_link (sentinel, &status) == 0
         && time < status.st_mtime * UINT64_C (1000000000) + status.st_mtime_nsec + FILE_TIME_LAG;
}

bool
cp_lacks_sentinel (struct cp_pool *pool, const char *path)
{
  struct stat status;
  const char *sentinel
      = cp_is_named (path, CP_DEFAULT_PROFILE) ? cp_path_beside (pool, path, CP_SENTINEL) : NULL;
  return sentinel && cp_status_of_link (sentinel, &status) == -ENOENT;
}

/* A GENERATION of 0 goes on with the current one.  */
static void
append_home (struct cp_pool *pool, struct cp_locked_file *file, const char *path, bool has_sentinel,
             uint64_t generation)
{
  struct stat status;
  const char *directory = cp_path_beside (pool, path, ".");
  if (!directory || cp_status_of_path (directory, &status) != 0)
    return;
  struct cp_writer body = { .pool = pool }, records = body;
  cp_write_varint (&body, has_sentinel);
  cp_write_varint (&body, status.st_ino);
  cp_write_string (&body, cp_text (path));
  if (generation)
    cp_write_mark_record (&records, generation);
  cp_write_memo_record (&records, CP_MEMO_HOME, cp_written (&body));
  long size = pool->failed ? 0 : cp_write (file->fd, records.data, records.size);
  file->status.st_size += size > 0 ? size : 0;
}

void
cp_renew_sentinel (struct cp_pool *pool, struct cp_locked_file *file, const char *path)
{
  /* Where it cannot be made, its absence says nothing.  */
  const char *sentinel = cp_path_beside (pool, path, CP_SENTINEL);
  long fd = sentinel ? cp_open (sentinel, O_WRONLY | O_CREAT | O_EXCL, 0666) : -ENOMEM;
  if (fd < 0)
    return;
  cp_close (fd);
  append_home (pool, file, path, true, cp_nanoseconds_now ());
}

void
cp_note_home_if_new (struct cp_pool *pool, struct cp_locked_file *file, const char *path)
{
  if ((size_t)file->status.st_size == cp_records_offset (CP_INITIAL_SLOTS)
      && !cp_is_named (path, CP_WATCHED_PROFILE))
    append_home (pool, file, path,
                 cp_is_named (path, CP_DEFAULT_PROFILE) && !cp_lacks_sentinel (pool, path), 0);
}
