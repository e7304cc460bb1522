/* Appending.  Writers share a lock, which only keeps a folder from replacing the file under
   them, and each adds its records with one write.  SPDX-License-Identifier: MIT-0  */
#include "file.h"
#include <asm/statfs.h>
#include <linux/magic.h>
#include <linux/time.h>
#include <linux/time_types.h>

/* Past this many, the file system must be one whose inode numbers wander.  */
#define MOST_REOPENINGS 100

#define BUCKET_SIZE (CP_BUCKET_SLOTS * sizeof (uint64_t))
#define FILE_TYPE_MASK 0170000
#define REGULAR_FILE 0100000

struct append
{
  struct cp_pool *pool;
  const struct cp_store_request *request;
  struct cp_writer run;
  struct cp_file file;
  size_t slot; /* Where to index the module once it is described, or 0.  */
  bool described;
  struct cp_store_result result;
};

static bool
fail (struct append *append, long error, const char *action)
{
  append->result = (struct cp_store_result){ .error = -error, .action = action };
  return false;
}

static bool
is_regular (const struct cp_file *file)
{
  return (file->status.st_mode & FILE_TYPE_MASK) == REGULAR_FILE;
}

/* On these, two machines can append at the same offset.  */
static bool
is_remote (long fd)
{
  struct statfs system;
  if (CP_SYSCALL (fstatfs, fd, &system) != 0)
    return false;
  const uint32_t cifs = 0xff534d42, smb2 = 0xfe534d42, fuse = 0x65735546, ceph = 0x00c36400;
  uint32_t type = system.f_type;
  return type == NFS_SUPER_MAGIC || type == V9FS_MAGIC || type == AFS_FS_MAGIC || type == cifs
         || type == smb2 || type == fuse || type == ceph;
}

static long
open_or_create (struct cp_pool *pool, const char *path)
{
  /* In a sticky directory, O_CREAT can be refused on another user's file.  */
  const int flags = O_RDWR | O_APPEND;
  long fd = cp_open (path, flags, 0);
  if (fd == -ENOENT)
    fd = cp_open (path, flags | O_CREAT, 0666);
  if (fd == -ENOENT)
    {
      long made = cp_make_parents (pool, path);
      fd = cp_open (path, flags | O_CREAT, 0666);
      if (fd == -ENOENT && made < 0)
        return made;
    }
  return fd;
}

static long
release (const struct cp_file *file)
{
  /* Closing is not enough if another thread has forked.  */
  cp_lock (file->fd, LOCK_UN);
  return CP_SYSCALL (close, file->fd);
}

static bool
open_locked (struct append *append, const char *path)
{
  struct cp_file *file = &append->file;
  for (int attempt = 0;; attempt++)
    {
      *file = (struct cp_file){ .path = path, .fd = open_or_create (append->pool, path) };
      if (file->fd < 0)
        return fail (append, file->fd, "open");
      file->exclusive = is_remote (file->fd);
      bool locked = cp_lock (file->fd, file->exclusive ? LOCK_EX : LOCK_SH) == 0;
      long error = CP_SYSCALL (fstat, file->fd, &file->status);
      if (!error && !is_regular (file))
        return true;
      if (!error && cp_leads_to (path, file))
        {
          file->foldable = locked;
          return true;
        }
      if (!error && attempt == MOST_REOPENINGS)
        return true;
      release (file);
      if (error)
        return fail (append, error, "examine");
    }
}

/* Every creator writes the same bytes to the same place, so they may race.  */
static bool
create_header (struct append *append)
{
  struct cp_file *file = &append->file;
  struct cp_writer fresh = { .pool = append->pool };
  cp_header_write (&fresh, CP_INITIAL_SLOTS);
  long error = append->pool->failed ? -ENOMEM : cp_overwrite (file, fresh.data, fresh.size, 0);
  if (!error)
    error = CP_SYSCALL (fcntl, file->fd, F_SETFL, O_APPEND);
  if (error)
    return fail (append, error, "write");
  cp_header_parse (&file->header, cp_written (&fresh));
  file->status.st_size = fresh.size;
  append->slot = cp_bucket_offset (CP_INITIAL_SLOTS, append->request->module_id);
  return true;
}

/* Reads the header, and looks the module up in the index.  */
static bool
read_header (struct append *append)
{
  struct cp_file *file = &append->file;
  unsigned char start[sizeof file->header + CP_INITIAL_SLOTS * sizeof (uint64_t)];
  long size = CP_SYSCALL (pread64, file->fd, start, sizeof start, 0);
  if (size < 0)
    return fail (append, size, "read");
  if (file->status.st_size < size)
    file->status.st_size = size;

  enum cp_status status = cp_header_parse (&file->header, (struct cp_bytes){ start, size });
  if (status == CP_FOREIGN || status == CP_NEWER)
    {
      fail (append, -EINVAL, "add to");
      append->result.remedy
          = status == CP_NEWER
                ? "it is in a newer format; move it away or set COMPACTPROF_FILE to another path"
                : "it is not a profile; move it away or set COMPACTPROF_FILE to another path";
      return false;
    }
  if (status == CP_EMPTY || (status == CP_OK && cp_header_unfinished (&file->header, size)))
    return create_header (append);
  if (status == CP_BAD_HEADER)
    file->header = (struct cp_header){ 0 };
  if (status == CP_BAD_HEADER || (uint64_t)file->status.st_size < file->header.folded_size)
    return true;

  uint64_t id = append->request->module_id;
  size_t offset = cp_bucket_offset (file->header.slot_count, id);
  const unsigned char *bucket = start;
  if (offset + BUCKET_SIZE <= (size_t)size)
    bucket += offset;
  else if (CP_SYSCALL (pread64, file->fd, start, BUCKET_SIZE, offset) != BUCKET_SIZE)
    return true;
  size_t slot = cp_bucket_slot (bucket, id);
  append->described = cp_load64 (bucket + slot) == id;
  append->slot = append->described ? 0 : offset + slot;
  return true;
}

static bool
open_profile (struct append *append, const char *path)
{
  append->slot = 0;
  append->described = false;
  append->result.error = 0;
  if (!path)
    return fail (append, -ENOMEM, "open");
  if (!open_locked (append, path))
    return false;
  if (!is_regular (&append->file) || read_header (append))
    return true;
  release (&append->file);
  return false;
}

/* Opens the profile, or this user's sibling if it cannot be written or kept small.  */
static bool
open_destination (struct append *append)
{
  const char *path = append->request->path;
  const struct cp_file *file = &append->file;
  if (open_profile (append, path))
    {
      if (!file->foldable || !cp_fold_is_due (&file->header, file->status.st_size)
          || cp_may_fold (file))
        return true;
      release (file);
    }
  else if (append->result.error != EACCES)
    return false;
  return open_profile (append, cp_user_path (append->pool, path, CP_SIBLING_SUFFIX))
         || open_profile (append, path);
}

static long
write_stream (long fd, struct cp_bytes bytes)
{
  for (size_t done = 0; done < bytes.size;)
    {
      long result = CP_SYSCALL (write, fd, bytes.data + done, bytes.size - done);
      if (result <= 0 && result != -EINTR)
        return result ? result : -ENOSPC;
      done += result > 0 ? result : 0;
    }
  return 0;
}

/* The rest of a short write cannot follow it, since others may have appended.  Writing it all
   again is safe, because the run comes last, and tells the cause if it fails too.  */
static long
write_whole (long fd, struct cp_bytes bytes)
{
  for (int short_writes = 0; short_writes < 2;)
    {
      long result = CP_SYSCALL (write, fd, bytes.data, bytes.size);
      if (result == (long)bytes.size)
        return 0;
      if (result < 0 && result != -EINTR)
        return result;
      short_writes += result >= 0;
    }
  return -ENOSPC;
}

static bool
write_records (struct append *append)
{
  const struct cp_store_request *request = append->request;
  struct cp_file *file = &append->file;
  struct cp_writer records = append->run;
  if (!append->described)
    {
      const char *binary = request->binary_path ? request->binary_path (append->pool) : NULL;
      records = (struct cp_writer){ .pool = append->pool };
      if (!is_regular (file))
        cp_header_write (&records, CP_INITIAL_SLOTS);
      cp_write_section_records (&records, cp_text (binary), request->units);
      cp_write_bytes (&records, append->run.data, append->run.size);
    }
  if (!records.size && !append->pool->failed)
    return true;
  long error = append->pool->failed ? -ENOMEM
               : is_regular (file)  ? write_whole (file->fd, cp_written (&records))
                                    : write_stream (file->fd, cp_written (&records));
  if (error)
    return fail (append, error, "write");
  file->status.st_size += records.size;
  if (append->slot)
    cp_overwrite (file, &request->module_id, sizeof request->module_id, append->slot);
  return true;
}

static void
encode_run (struct append *append)
{
  const struct cp_store_request *request = append->request;
  struct __kernel_timespec now = { 0 };
  CP_SYSCALL (clock_gettime, CLOCK_REALTIME, &now);
  request->run->module_id = request->module_id;
  request->run->oldest = request->run->newest = now.tv_sec * UINT64_C (1000000000) + now.tv_nsec;
  cp_write_run_record (&append->run, request->run, request->counts);
}

struct cp_store_result
cp_store (struct cp_pool *pool, const struct cp_store_request *request)
{
  struct append append = { .pool = pool, .request = request, .run = { .pool = pool } };
  struct cp_file *file = &append.file;
  pool->failed = false;
  if (request->counts)
    request->counts->pool->failed = false;
  if (request->run)
    encode_run (&append);
  if (!open_destination (&append))
    return append.result;
  bool written = write_records (&append);
  if (written && file->foldable && cp_fold_is_due (&file->header, file->status.st_size)
      && cp_may_fold (file))
    cp_fold (file, request->path);
  /* A remote file system may refuse the data only now.  */
  long error = release (file);
  if (written && file->exclusive && error && error != -EINTR)
    fail (&append, error, "write");
  return append.result;
}
