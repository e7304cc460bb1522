/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "conversion-memos.h"
#include "abi/workflow.h"
#include "gathering.h"
#include "input/locks.h"
#include "support/clock.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool
differs (const struct stat *now, const struct stat *before)
{
  return now->st_ino != before->st_ino || now->st_size != before->st_size
         || nanoseconds (now->st_mtim) != nanoseconds (before->st_mtim);
}

bool
home_files_changed (const struct history *history)
{
  struct stat status;
  for (EACH_ELEMENT (struct home_file, file, history->home_files))
    if (stat (file->path, &status) != 0 || differs (&status, &file->status))
      return true;
  return false;
}

static bool
may_append (int fd)
{
  unsigned char start[sizeof (struct cp_header)];
  struct cp_header header;
  return (fcntl (fd, F_GETFL) & O_ACCMODE) == O_RDWR
         && pread (fd, start, sizeof start, 0) == sizeof start
         && cp_header_parse (&header, (struct cp_bytes){ start, sizeof start }) == CP_OK;
}

static void
append_locked (const char *path, int fd, const struct stat *status, struct cp_bytes records)
{
  if (!append_records (fd, records))
    warning ("%s: cannot note the conversion: %s; deleting .gcda files will not forget its runs",
             path, g_strerror (errno));
  /* make and the plugin take a newer profile for one with new runs.  */
  futimens (fd, (struct timespec[]){ status->st_atim, status->st_mtim });
}

static void
append (const struct home_file *file, struct cp_bytes records)
{
  int fd;
  struct stat status;
  if (!lock_profile (file->path, &fd, NULL) || fd < 0)
    return;
  if (fstat (fd, &status) == 0 && may_append (fd))
    append_locked (file->path, fd, &status, records);
  unlock_profile (fd);
}

/* Sets *TIME if it is 0.  Returns whether the file has runs that HISTORY has not read.  */
static bool
mark (const struct history *history, const struct home_file *file, uint64_t *time)
{
  int fd;
  struct stat status = { 0 };
  if (!lock_profile (file->path, &fd, NULL) || fd < 0)
    return true;
  bool changed = fstat (fd, &status) != 0 || differs (&status, &file->status);
  /* Only now, or a run that came while the lock was awaited would be later than its mark.  */
  if (!*time)
    *time = time_now ();
  if (may_append (fd))
    {
      /* Gathered any later, a killed program's run would pass for a newer one.  */
      changed |= gather_side_files (file->path, fd) && history->left_out_running;
      struct cp_writer record = { .pool = &(struct cp_pool){ 0 } };
      cp_write_mark_record (&record, *time);
      append_locked (file->path, fd, &status, cp_written (&record));
      cp_pool_release (record.pool);
    }
  unlock_profile (fd);
  return changed;
}

bool
note_conversion_start (const struct history *history, uint64_t *time)
{
  bool changed = false;
  *time = 0;
  for (EACH_ELEMENT (struct home_file, file, history->home_files))
    changed |= mark (history, file, time);
  if (!*time)
    *time = time_now ();
  return changed;
}

void
note_forgotten (const struct history *history, uint64_t time)
{
  for (EACH_ELEMENT (struct home_file, file, history->home_files))
    {
      struct cp_pool pool = { 0 };
      struct cp_writer body = { .pool = &pool }, record = body;
      for (void **next = cp_table_sorted (&file->judged_with->newly_forgotten, &pool); *next;
           next++)
        {
          const struct forgotten *forgotten = *next;
          cp_write_u64 (&body, forgotten->path_hash);
          cp_write_u64 (&body, MIN (forgotten->until, time));
        }
      cp_write_memo_record (&record, CP_MEMO_FORGOTTEN, cp_written (&body));
      if (body.size)
        append (file, cp_written (&record));
      cp_pool_release (&pool);
    }
}

void
note_conversion_end (const struct history *history, const struct conversion *conversion)
{
  struct cp_writer body = { .pool = &(struct cp_pool){ 0 } }, record = body;
  cp_write_u64 (&body, conversion->time);
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (!target->written)
      cp_write_u64 (&body, string_hash (target->build->name));
  cp_write_memo_record (&record, CP_MEMO_CONVERTED, cp_written (&body));
  for (EACH_ELEMENT (struct home_file, file, history->home_files))
    append (file, cp_written (&record));
  cp_pool_release (record.pool);
}
