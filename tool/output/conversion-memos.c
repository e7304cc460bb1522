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

/* Returns whether the file had changed since it was read.  GATHERED may be null.  */
static bool
append (const struct home_file *file, struct cp_bytes records, bool *gathered)
{
  int fd;
  struct stat status;
  if (!lock_profile (file->path, &fd, NULL) || fd < 0)
    return true;
  bool changed = fstat (fd, &status) != 0 || differs (&status, &file->status);
  if (may_append (fd))
    {
      if (gathered)
        *gathered |= gather_side_files (file->path, fd);
      if (!append_records (fd, records))
        warning (
            "%s: cannot note the conversion: %s; deleting .gcda files will not forget its runs",
            file->path, g_strerror (errno));
      /* make and the plugin take a newer profile for one with new runs.  */
      futimens (fd, (struct timespec[]){ status.st_atim, status.st_mtim });
    }
  unlock_profile (fd);
  return changed;
}

static bool
append_to_all (const struct history *history, struct cp_writer *records, bool *gathered)
{
  bool changed = false;
  for (EACH_ELEMENT (struct home_file, file, history->home_files))
    changed |= append (file, cp_written (records), gathered);
  cp_pool_release (records->pool);
  return changed;
}

bool
note_conversion_start (const struct history *history, uint64_t time)
{
  struct cp_writer record = { .pool = &(struct cp_pool){ 0 } };
  cp_write_mark_record (&record, time);
  /* Gathered any later, a killed program's run would pass for a newer one.  */
  bool gathered = false, changed = append_to_all (history, &record, &gathered);
  return changed || (gathered && history->left_out_running);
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
        append (file, cp_written (&record), NULL);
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
  append_to_all (history, &record, NULL);
}
