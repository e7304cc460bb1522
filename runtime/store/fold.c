/* The profile is summed into a temporary file, which then takes its name.  A folder that dies at
   any point leaves the old file or the new one.  SPDX-License-Identifier: MIT-0  */
#include "fold.h"
#include "format/profile-read.h"
#include "format/profile-write.h"
#include "paths.h"
#include "permissions.h"
#include "receipts.h"

/* A tail may grow to this, or to the size of the folded part.  */
#define SMALLEST_TAIL ((uint64_t)1 << 20)

/* Linux shortens larger transfers.  */
#define LARGEST_TRANSFER ((size_t)1 << 30)

bool
cp_fold_is_due (const struct cp_locked_file *file)
{
  uint64_t folded = file->header.folded_size, size = file->status.st_size;
  if (!file->foldable || size >> 10 < file->header.retry_kib)
    return false;
  return !folded || size < folded
         || size - folded > (folded > SMALLEST_TAIL ? folded : SMALLEST_TAIL);
}

bool
cp_may_fold (const struct cp_locked_file *file)
{
  unsigned user = cp_file_user ();
  return user == 0 || user == file->status.st_uid;
}

/* A short transfer fails: writing on could raise SIGXFSZ.  */
static bool
transfer (bool writing, long fd, unsigned char *data, size_t size)
{
  for (size_t done = 0, part; done < size; done += part)
    {
      part = size - done < LARGEST_TRANSFER ? size - done : LARGEST_TRANSFER;
      if ((writing ? cp_write (fd, data + done, part) : cp_read_at (fd, data + done, part, done))
          != (long)part)
        return false;
    }
  return true;
}

static bool
write_folded (struct cp_pool *pool, const struct cp_locked_file *file, long to)
{
  /* A mapping would raise SIGBUS if someone truncated the file.  */
  size_t size = file->status.st_size;
  unsigned char *bytes = cp_pool_allocate (pool, size);
  struct cp_profile profile = { .pool = pool, .id = file->header.id };
  struct cp_read_options options = { .borrow = true, .defer = true };
  if (!bytes || !transfer (false, file->fd, bytes, size)
      || cp_profile_read (&profile, (struct cp_bytes){ bytes, size }, &options) != CP_OK)
    return false;
  cp_drop_spent_receipts (&profile, file->path);

  struct cp_writer folded = { .pool = pool };
  cp_writer_reserve (&folded, size);
  return cp_profile_write (&folded, &profile) && transfer (true, to, folded.data, folded.size);
}

static bool
replace (struct cp_pool *pool, const struct cp_locked_file *file)
{
  const char *temporary = cp_numbered_path (pool, file->path, CP_TEMPORARY_SUFFIX, cp_file_user ());
  if (!temporary)
    return false;
  cp_remove_file (temporary);
  long to = cp_open (temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (to < 0)
    return false;
  bool written = cp_copy_permissions (pool, to, file) && write_folded (pool, file, to);
  /* Whoever deleted or replaced the profile meanwhile does not want it back.  */
  if (cp_close (to) == 0 && written && cp_still_named (file)
      && cp_rename_file (temporary, file->path) == 0)
    return true;
  cp_remove_file (temporary);
  return false;
}

bool
cp_fold (struct cp_locked_file *file)
{
  if (!cp_lock_to_replace (file))
    return false;
  struct cp_pool pool = { 0 };
  bool folded = replace (&pool, file);
  if (!folded && file->header.folded_size)
    {
      /* Spare the next runs the same wasted work.  */
      uint64_t kib = (file->status.st_size + file->status.st_size / 4) >> 10;
      uint32_t retry_kib = kib < UINT32_MAX ? kib : UINT32_MAX;
      cp_overwrite (file, &retry_kib, sizeof retry_kib, offsetof (struct cp_header, retry_kib));
    }
  cp_pool_release (&pool);
  cp_try_range_lock (file->fd, F_UNLCK, 0);
  return folded;
}
