/* Choosing the file that takes the records, and appending them with one write.
   SPDX-License-Identifier: MIT-0  */
#include "store.h"
#include "base/hash.h"
#include "fold.h"
#include "format/profile-write.h"
#include "home.h"
#include "index.h"
#include "stream.h"

#define LOCK_SECONDS 10
#define MOST_EXTRA_FILES 16
#define MOVE_IT "; move it away or set COMPACTPROF_FILE to another path"

/* The first makes the header, the second completes it, and the third has to find it.  */
#define HEADER_READS 3

struct append
{
  struct cp_pool *pool;
  const struct cp_store_request *request;
  struct cp_locked_file file;
  struct cp_index index;
  struct cp_patience patience;
  bool in_sibling;
  bool may_go_elsewhere; /* The last failure is one that a sibling is for.  */
  struct cp_store_result result;
};

static bool
fail_to (struct append *append, const char *action, long error, const char *remedy)
{
  if (error == -ETIMEDOUT)
    remedy = "another process keeps it locked, or does not read from it; end that process";
  append->result = (struct cp_store_result){
    .error = -error, .action = action, .remedy = remedy, .path = append->request->path
  };
  append->may_go_elsewhere = error == -ETIMEDOUT || error == -EACCES;
  return false;
}

static long
find_or_create_header (struct append *append)
{
  const struct cp_store_request *request = append->request;
  for (int reads = 1;; reads++)
    {
      long status = cp_read_index (&append->file, &append->index);
      if (status != CP_EMPTY || request->only_profile || reads == HEADER_READS)
        return status;
      long error = cp_create_index (append->pool, &append->file, &append->index,
                                    cp_hash (request->records.data, request->records.size));
      if (error)
        return error;
    }
}

static bool
check_header (struct append *append)
{
  struct cp_locked_file *file = &append->file;
  uint64_t wanted = append->request->only_profile;
  long status = file->regular ? find_or_create_header (append) : CP_EMPTY;
  if (status < 0)
    return fail_to (append, status == -EIO ? "read" : "write", status, NULL);
  bool usable = status == CP_OK || status == CP_BAD_HEADER;
  if (usable && !file->header.id)
    file->header.id = 1;
  if ((wanted && (!usable || file->header.id != wanted))
      || (append->request->only_here && status == CP_EMPTY))
    return fail_to (append, "add to", -ESTALE, NULL);
  /* Only a device stays empty, which a confined process has no other way to tell.  */
  if (status == CP_EMPTY)
    file->regular = file->foldable = false;
  if (status == CP_EMPTY || usable)
    return true;
  fail_to (append, "add to", -EINVAL,
           status == CP_FOREIGN ? "it is not a profile" MOVE_IT
           : status == CP_NEWER ? "it is in a newer format" MOVE_IT
                                : "it is in an older format" MOVE_IT);
  append->may_go_elsewhere = status == CP_OLDER;
  return false;
}

/* A new file is begun under the exclusive lock.  With rivals' headers it would pass for several
   profiles joined, which have no home.  */
static long
lock_profile (struct append *append)
{
  struct cp_locked_file *file = &append->file;
  for (bool may_wait = true;; may_wait = cp_keep_waiting (&append->patience, -1))
    {
      long error
          = cp_open_locked (append->pool, file, !append->request->only_profile, &append->patience);
      if (error || file->status.st_size || !file->foldable || !may_wait
          || cp_lock_to_replace (file))
        return error;
      cp_close_locked (file);
    }
}

static bool
open_profile (struct append *append, const char *path)
{
  const struct cp_store_request *request = append->request;
  append->in_sibling = path != request->path;
  append->file = (struct cp_locked_file){ .path = path, .confined = request->confined };
  long error = path ? lock_profile (append) : -ENOMEM;
  if (request->only_profile && (error == -ENOENT || error == -ENOTDIR))
    error = -ESTALE;
  if (error)
    return fail_to (append, "open", error, NULL);
  if (check_header (append))
    return true;
  cp_close_locked (&append->file);
  return false;
}

static bool
open_sibling (struct append *append, const char *suffix, unsigned number)
{
  return open_profile (append,
                       cp_numbered_path (append->pool, append->request->path, suffix, number));
}

/* Opens the profile, or a sibling if it cannot be written or kept small.  */
static bool
open_destination (struct append *append)
{
  const struct cp_store_request *request = append->request;
  bool opened = open_profile (append, request->path);
  if (request->only_profile || request->only_here)
    return opened;
  if (opened)
    {
      if (!cp_fold_is_due (&append->file) || cp_may_fold (&append->file))
        return true;
      cp_close_locked (&append->file);
      return open_sibling (append, CP_SIBLING_SUFFIX, cp_file_user ())
             || open_profile (append, request->path);
    }
  const struct cp_store_result first_failure = append->result;
  if (first_failure.error == EACCES && !request->confined
      && open_sibling (append, CP_SIBLING_SUFFIX, cp_file_user ()))
    return true;
  for (unsigned number = 1; append->may_go_elsewhere && number <= MOST_EXTRA_FILES; number++)
    if (open_sibling (append, CP_EXTRA_SUFFIX, number))
      return true;
  append->result = first_failure;
  return false;
}

/* Whoever first finds the sentinel gone begins a generation.  Other writers are shut out meanwhile,
   or one could see the new sentinel and append before the mark.  */
static bool
open_at_home (struct append *append)
{
  const struct cp_store_request *request = append->request;
  struct cp_locked_file *file = &append->file;
  for (;;)
    {
      if (!open_destination (append))
        return false;
      if (!file->regular || request->confined || !request->module_count)
        return true;
      if (!cp_lacks_sentinel (append->pool, request->path))
        break;
      if (!file->foldable || cp_lock_to_replace (file))
        {
          cp_renew_sentinel (append->pool, file, request->path);
          break;
        }
      cp_close_locked (file);
      if (!cp_keep_waiting (&append->patience, -1))
        return open_destination (append);
    }
  cp_note_home_if_new (append->pool, file, request->path);
  return true;
}

/* The size of the whole records among the first SIZE bytes of RECORDS.  */
static size_t
whole_records_within (struct cp_bytes records, size_t size)
{
  for (size_t start = 0, end;; start = end)
    if (size - start < sizeof (struct cp_frame)
        || (end = start + cp_record_size (records.data + start)) > size)
      return start;
}

/* The rest of a record that was cut short cannot follow it, since others may have appended.  It is
   written again from its start, which also tells the cause if that fails too.  */
static long
append_records (long fd, struct cp_bytes records)
{
  for (int short_writes = 0; short_writes < 2; short_writes++)
    {
      long result = cp_write (fd, records.data, records.size);
      if (result < 0 || result == (long)records.size)
        return result < 0 ? result : 0;
      size_t done = whole_records_within (records, result);
      records = (struct cp_bytes){ records.data + done, records.size - done };
    }
  return -ENOSPC;
}

static bool
is_described (const struct append *append, size_t module)
{
  return append->file.regular
         && cp_index_has (&append->file, &append->index, append->request->modules[module].id);
}

/* The request's records, after whatever the file needs first.  */
static struct cp_bytes
with_descriptions (struct append *append)
{
  const struct cp_store_request *request = append->request;
  struct cp_writer all = { .pool = append->pool };
  if (append->file.regular)
    cp_prepare_index (append->pool, &append->file, &append->index, request->module_count);
  else
    cp_header_write (&all, CP_INITIAL_SLOTS,
                     cp_hash (request->records.data, request->records.size) | 1);
  for (size_t i = 0; i < request->module_count; i++)
    if (!is_described (append, i))
      {
        const struct cp_store_module *module = &request->modules[i];
        cp_write_section_records (&all, cp_text (module->library_path ?: request->program),
                                  module->units, module->names);
      }
  if (!all.size)
    return request->records;
  cp_write_bytes (&all, request->records.data, request->records.size);
  return cp_written (&all);
}

static bool
write_records (struct append *append)
{
  const struct cp_store_request *request = append->request;
  struct cp_locked_file *file = &append->file;
  struct cp_bytes records = with_descriptions (append);
  long error = append->pool->failed ? -ENOMEM
               : !records.size      ? 0
               : file->regular      ? append_records (file->fd, records)
                                    : cp_write_stream (file, records);
  if (error)
    return fail_to (append, "write", error, NULL);
  file->status.st_size += records.size;
  if (file->regular && records.size > request->records.size)
    for (size_t i = 0; i < request->module_count; i++)
      if (!is_described (append, i))
        cp_index_add (file, request->modules[i].id);
  return true;
}

static bool
holds_run (struct cp_bytes records)
{
  for (size_t start = 0; start < records.size; start += cp_record_size (records.data + start))
    if (records.data[start + offsetof (struct cp_frame, type)] == CP_RECORD_RUN)
      return true;
  return false;
}

static bool
is_needless_stream (const struct cp_store_request *request)
{
  struct stat status;
  return !request->only_profile && !request->only_here && !request->confined
         && !holds_run (request->records) && cp_status_of_path (request->path, &status) == 0
         && !cp_is_regular (&status);
}

struct cp_store_result
cp_store (struct cp_pool *pool, const struct cp_store_request *request)
{
  pool->failed = false;
  if (is_needless_stream (request))
    return (struct cp_store_result){ .path = request->path };
  struct append append = { .pool = pool,
                           .request = request,
                           .patience = { .confined = request->confined, .seconds = LOCK_SECONDS } };
  struct cp_locked_file *file = &append.file;
  if (!open_at_home (&append))
    return append.result;
  if (request->id_copy && file->regular && !append.in_sibling)
    *request->id_copy = file->header.id;
  bool written = write_records (&append);
  if (written)
    append.result = (struct cp_store_result){
      .profile_id = file->regular ? file->header.id : 0,
      .path = file->path,
      .index = request->wants_index ? cp_copy_index (pool, file) : (struct cp_bytes){ 0 },
      .folded = cp_fold_is_due (file) && cp_may_fold (file) && cp_fold (file),
    };
  /* A remote file system may refuse the data only now.  */
  long error = cp_close_locked (file);
  if (written && file->exclusive && error && !append.result.folded)
    fail_to (&append, "write", error, NULL);
  return append.result;
}
