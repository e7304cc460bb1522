/* Folding: the profile is summed into a temporary file, which then takes its name.  A folder
   that dies at any point leaves the old file or the new one.  SPDX-License-Identifier: MIT-0  */
#include "file.h"

/* A tail may grow to this, or to the size of the folded part.  */
#define SMALLEST_TAIL ((uint64_t)1 << 20)

/* Linux shortens larger transfers.  */
#define LARGEST_TRANSFER ((size_t)1 << 30)

bool
cp_fold_is_due (const struct cp_header *header, uint64_t size)
{
  uint64_t folded = header->folded_size;
  if (size >> 10 < header->retry_kib)
    return false;
  return !folded || size < folded
         || size - folded > (folded > SMALLEST_TAIL ? folded : SMALLEST_TAIL);
}

bool
cp_may_fold (const struct cp_file *file)
{
  unsigned user = CP_SYSCALL (geteuid);
  return user == 0 || user == file->status.st_uid;
}

/* A short transfer fails: writing on could raise SIGXFSZ.  */
static bool
transfer (long call, long fd, const unsigned char *data, size_t size)
{
  for (size_t done = 0, part; done < size; done += part)
    {
      part = size - done < LARGEST_TRANSFER ? size - done : LARGEST_TRANSFER;
      if (cp_syscall6 (call, fd, (long)(data + done), part, done, 0, 0) != (long)part)
        return false;
    }
  return true;
}

/* A receipt only matters while there is a side file that could be counted twice.  */
static void
drop_spent_receipts (struct cp_profile *profile, const char *profile_path)
{
  CP_FOR_EACH (struct cp_receipt, receipt, &profile->receipts)
    {
      const char *side_file = cp_live_path (profile->pool, profile_path, receipt->live_id);
      struct stat status;
      if (side_file && CP_SYSCALL (newfstatat, AT_FDCWD, side_file, &status, 0) == -ENOENT)
        receipt->sequence = 0;
    }
}

static bool
write_folded (struct cp_pool *pool, const struct cp_file *file, long to, const char *profile_path)
{
  /* A mapping would raise SIGBUS if someone truncated the file.  */
  size_t size = file->status.st_size;
  unsigned char *bytes = cp_pool_allocate (pool, size);
  struct cp_profile profile = { .pool = pool };
  struct cp_read_options options = { .borrow = true, .defer = true };
  if (!bytes || !transfer (__NR_pread64, file->fd, bytes, size)
      || cp_profile_read (&profile, (struct cp_bytes){ bytes, size }, &options) != CP_OK)
    return false;
  drop_spent_receipts (&profile, profile_path);

  struct cp_writer folded = { .pool = pool };
  cp_writer_reserve (&folded, size);
  return cp_profile_write (&folded, &profile)
         && transfer (__NR_pwrite64, to, folded.data, folded.size);
}

static bool
copy_permissions (long to, const struct stat *from)
{
  /* An owner outside the file's group cannot keep that.  */
  return (CP_SYSCALL (fchown, to, from->st_uid, from->st_gid) == 0
          || CP_SYSCALL (geteuid) == from->st_uid)
         && CP_SYSCALL (fchmod, to, from->st_mode & 0777) == 0;
}

static bool
replace (struct cp_pool *pool, const struct cp_file *file, const char *profile_path)
{
  const char *target = cp_final_path (pool, file->path);
  const char *temporary = target ? cp_user_path (pool, target, CP_TEMPORARY_SUFFIX) : NULL;
  if (!temporary)
    return false;
  CP_SYSCALL (unlinkat, AT_FDCWD, temporary, 0);
  long to = cp_open (temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (to < 0)
    return false;
  bool written
      = copy_permissions (to, &file->status) && write_folded (pool, file, to, profile_path);
  /* Whoever deleted or replaced the profile meanwhile does not want it back.  */
  if (CP_SYSCALL (close, to) == 0 && written && cp_leads_to (target, file)
      && CP_SYSCALL (renameat, AT_FDCWD, temporary, AT_FDCWD, target) == 0)
    return true;
  CP_SYSCALL (unlinkat, AT_FDCWD, temporary, 0);
  return false;
}

void
cp_fold (struct cp_file *file, const char *profile_path)
{
  /* Changing a lock first releases it, so another process may have folded in between.  */
  if ((!file->exclusive && cp_lock (file->fd, LOCK_EX | LOCK_NB) != 0)
      || !cp_leads_to (file->path, file) || CP_SYSCALL (fstat, file->fd, &file->status) != 0)
    return;
  struct cp_pool pool = { 0 };
  if (!replace (&pool, file, profile_path) && file->header.folded_size)
    {
      /* Spare the next runs the same wasted work.  */
      uint64_t kib = (file->status.st_size + file->status.st_size / 4) >> 10;
      uint32_t retry_kib = kib < UINT32_MAX ? kib : UINT32_MAX;
      cp_overwrite (file, &retry_kib, sizeof retry_kib, offsetof (struct cp_header, retry_kib));
    }
  cp_pool_release (&pool);
}
