/* SPDX-License-Identifier: MIT-0  */
#include "index.h"
#include "base/hash.h"

#define BUCKET_SIZE (CP_BUCKET_SLOTS * sizeof (uint64_t))

/* A system call costs about as much as copying this many bytes to new memory.  */
#define BYTES_PER_CALL 1024

#define LARGEST_COPY (64 << 10)

long
cp_read_index (struct cp_locked_file *file, struct cp_index *index)
{
  long size = cp_read_locked (file, index->first, sizeof index->first, 0);
  if (size < 0)
    return size;
  index->known = (struct cp_bytes){ index->first, size };
  if (file->status.st_size < size)
    file->status.st_size = size;
  enum cp_status status = cp_header_parse (&file->header, index->known);
  if (status == CP_BAD_HEADER)
    file->header = (struct cp_header){ .id = file->header.id };
  return status == CP_OK && cp_header_unfinished (&file->header, size) ? CP_EMPTY : status;
}

long
cp_create_index (struct cp_pool *pool, const struct cp_locked_file *file,
                 const struct cp_index *index, uint64_t salt)
{
  /* Rivals append their headers: the first is the file's, and readers step over the others.  One
     that was cut short is completed in place, and all who do so derive the same id.  */
  bool cut_short = index->known.size > 0;
  uint64_t id = cut_short ? cp_hash (index->known.data, index->known.size)
                          : cp_hash (&file->status, sizeof file->status)
                                + cp_mix (salt + cp_mix ((uintptr_t)file))
                                + (file->confined ? 0 : cp_random_file_id ());
  struct cp_writer fresh = { .pool = pool };
  cp_header_write (&fresh, CP_INITIAL_SLOTS, id ? id : 1);
  if (pool->failed)
    return -ENOMEM;
  long result = cut_short ? cp_overwrite (file, fresh.data, fresh.size, 0)
                          : cp_write (file->fd, fresh.data, fresh.size);
  return result < 0 ? result : 0;
}

void
cp_prepare_index (struct cp_pool *pool, const struct cp_locked_file *file, struct cp_index *index,
                  size_t lookups)
{
  size_t size = cp_records_offset (file->header.slot_count);
  if (size <= index->known.size || size / BYTES_PER_CALL >= lookups)
    return;
  unsigned char *whole = cp_pool_allocate (pool, size);
  if (whole && cp_read_locked (file, whole, size, 0) == (long)size)
    index->known = (struct cp_bytes){ whole, size };
  pool->failed = false;
}

static bool
read_bucket (const struct cp_locked_file *file, unsigned char *bucket, size_t offset)
{
  return cp_read_locked (file, bucket, BUCKET_SIZE, offset) == BUCKET_SIZE;
}

/* A file that was cut short may have lost what its index promises.  */
static bool
has_trusty_index (const struct cp_locked_file *file)
{
  return file->header.slot_count && (uint64_t)file->status.st_size >= file->header.folded_size;
}

static bool
bucket_has (const unsigned char *bucket, uint64_t module_id)
{
  return cp_load64 (bucket + cp_bucket_slot (bucket, module_id)) == module_id;
}

bool
cp_index_has (const struct cp_locked_file *file, const struct cp_index *index, uint64_t module_id)
{
  if (!has_trusty_index (file))
    return false;
  unsigned char buffer[BUCKET_SIZE];
  const unsigned char *bucket = buffer;
  size_t offset = cp_bucket_offset (file->header.slot_count, module_id);
  if (offset + BUCKET_SIZE <= index->known.size)
    bucket = index->known.data + offset;
  else if (!read_bucket (file, buffer, offset))
    return false;
  return bucket_has (bucket, module_id);
}

struct cp_bytes
cp_copy_index (struct cp_pool *pool, const struct cp_locked_file *file)
{
  size_t size = cp_records_offset (file->header.slot_count);
  unsigned char *copy
      = has_trusty_index (file) && size <= LARGEST_COPY ? cp_pool_allocate (pool, size) : NULL;
  bool whole = copy && cp_read_locked (file, copy, size, 0) == (long)size;
  return (struct cp_bytes){ copy, whole ? size : 0 };
}

bool
cp_index_copy_has (struct cp_bytes copy, uint64_t module_id)
{
  size_t slot_count = (copy.size - sizeof (struct cp_header)) / sizeof (uint64_t);
  return copy.size && bucket_has (copy.data + cp_bucket_offset (slot_count, module_id), module_id);
}

void
cp_index_add (const struct cp_locked_file *file, uint64_t module_id)
{
  unsigned char bucket[BUCKET_SIZE];
  size_t offset = cp_bucket_offset (file->header.slot_count, module_id);
  if (file->header.slot_count && read_bucket (file, bucket, offset))
    cp_overwrite (file, &module_id, sizeof module_id, offset + cp_bucket_slot (bucket, module_id));
}
