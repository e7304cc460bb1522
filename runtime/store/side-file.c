/* SPDX-License-Identifier: MIT-0  */
#include "side-file.h"
#include "base/atomic.h"
#include "base/hash.h"
#include "gather.h"
#include "os/host.h"
#include "os/mapped-file.h"
#include "os/memory.h"
#include "paths.h"

/* Seat 0 is tried first, and then one in each range up to the next power of two.  So files are few
   while processes are, and a dead one's seat is soon met again.  */
static long
take_seat (struct cp_side *side, struct cp_pool *scratch, uint64_t *live_id, const char **path,
           struct stat *status)
{
  for (unsigned range = 0; range < 1u << CP_SEAT_BITS; range = range ? 2 * range : 1)
    {
      unsigned seat = range + (range ? cp_mix (*live_id + range) % range : 0);
      if (!(*path = cp_side_path (scratch, side->profile, seat)))
        return -ENOMEM;
      long fd = cp_lock_side_file (*path, true, status);
      if (fd >= 0 && status->st_size)
        {
          bool gathered = cp_gather (side->profile, *path, fd, status);
          cp_close (fd);
          fd = gathered ? cp_lock_side_file (*path, true, status) : -EBUSY;
        }
      if (fd >= 0 && status->st_size)
        cp_close (fd);
      else if (fd != -EBUSY)
        {
          *live_id = *live_id << CP_SEAT_BITS | seat;
          return fd;
        }
    }
  return -EBUSY;
}

bool
cp_side_create (struct cp_side *side, struct cp_pool *pool, struct cp_pool *scratch, long pid)
{
  const char *path;
  struct stat status, root;
  uint64_t live_id = cp_mix (cp_nanoseconds_now () + cp_mix (pid + cp_mix ((uintptr_t)side))) | 1;
  long fd = cp_may_have_file_size (CP_SIDE_HEADER_SIZE)
                ? take_seat (side, scratch, &live_id, &path, &status)
                : -EFBIG;
  if (fd < 0)
    return false;
  if (!side->path || cp_bytes_compare (cp_text (side->path), cp_text (path)) != 0)
    side->path = (const char *)cp_bytes_copy (pool, cp_text (path)).data;

  /* This mapping keeps the lock.  Arenas are mapped through other descriptors, since a forked
     child may hold on to those.  */
  bool lock_lasts = cp_prepare_for_mapping (fd, &status);
  struct cp_side_header *header
      = !pool->failed && cp_reserve_file_range (fd, 0, CP_SIDE_HEADER_SIZE) == 0
            ? cp_map_file (fd, NULL, CP_SIDE_HEADER_SIZE, 0)
            : NULL;
  if (header)
    {
      if (!lock_lasts)
        header->writer = cp_own_identity (cp_read_proc, pid);
      header->identity.live_id = live_id;
      CP_STORE (header->identity.magic, CP_SIDE_MAGIC);
      root.st_dev = root.st_ino = 0;
      cp_status_of_path ("/", &root);
      side->header = header;
      side->size = CP_SIDE_HEADER_SIZE;
      side->device = status.st_dev;
      side->inode = status.st_ino;
      side->root_device = root.st_dev;
      side->root_inode = root.st_ino;
    }
  else
    cp_remove_file (path);
  cp_close (fd);
  return header;
}

static bool
is_side_file (const struct cp_side *side, const struct stat *status)
{
  return status->st_ino == side->inode && status->st_dev == side->device;
}

static long
reopen_side_file (const struct cp_side *side)
{
  struct stat status;
  long fd = cp_open (side->path, O_RDWR | O_NOFOLLOW | O_NONBLOCK, 0);
  if (fd < 0 || (cp_status_of_file (fd, &status) == 0 && is_side_file (side, &status)))
    return fd;
  cp_close (fd);
  return -ENOENT;
}

/* Most of a shard is zeros, which the file has already.  */
static bool
copy_to_file (long fd, struct cp_bytes bytes, uint64_t offset)
{
  for (size_t at = 0, size; at < bytes.size; at += size)
    {
      size = bytes.size - at < CP_SIDE_UNIT ? bytes.size - at : CP_SIDE_UNIT;
      size_t zeros = 0;
      while (zeros < size && !cp_load64 (bytes.data + at + zeros))
        zeros += 8;
      if (zeros < size && cp_write_all_at (fd, bytes.data + at, size, offset + at) != 0)
        return false;
    }
  return true;
}

bool
cp_side_map (struct cp_side *side, struct cp_extent *extent, const struct cp_bytes *kept,
             size_t count)
{
  long fd = reopen_side_file (side);
  if (fd < 0)
    return false;
  uint64_t size = (uint64_t)extent->size * CP_SIDE_UNIT, offset = CP_FETCH_ADD (side->size, size);
  bool reserved
      = (offset + size) / CP_SIDE_UNIT <= UINT32_MAX && cp_may_have_file_size (offset + size);
  bool ready = reserved && cp_reserve_file_range (fd, offset, size) == 0;
  for (size_t i = 0; ready && i < count; i++)
    ready = copy_to_file (fd, kept[i], offset + ((uintptr_t)kept[i].data - extent->address));
  void *memory = ready ? cp_map_file (fd, (void *)extent->address, size, offset) : NULL;
  if (memory)
    {
      extent->address = (uintptr_t)memory;
      extent->offset = offset / CP_SIDE_UNIT;
    }
  /* What a failed reservation did get is the program's to fill.  */
  else if (!reserved || cp_discard_file_range (fd, offset, size) == 0)
    CP_SWAP_IF (side->size, &(uint64_t){ offset + size }, offset);
  cp_close (fd);
  return memory;
}

void
cp_side_discard (struct cp_side *side, const struct cp_extent *extent)
{
  uint64_t offset = (uint64_t)extent->offset * CP_SIDE_UNIT;
  uint64_t size = (uint64_t)extent->size * CP_SIDE_UNIT;
  long fd = offset ? reopen_side_file (side) : -ENOENT;
  if (fd < 0)
    return;
  if (cp_discard_file_range (fd, offset, size) == 0)
    CP_SWAP_IF (side->size, &(uint64_t){ offset + size }, offset);
  cp_close (fd);
}

enum cp_reach
cp_side_reach (const struct cp_side *side)
{
  struct stat status;
  long error = cp_status_of_link (side->path, &status);
  if (!error && is_side_file (side, &status))
    return CP_IN_REACH;
  return (!error || error == -ENOENT || error == -ENOTDIR) && cp_status_of_path ("/", &status) == 0
                 && status.st_ino == side->root_inode && status.st_dev == side->root_device
             ? CP_DELETED
             : CP_OUT_OF_REACH;
}

void
cp_side_close (struct cp_side *side, bool remove)
{
  if (remove)
    cp_remove_file (side->path);
  cp_unmap_memory (side->header, CP_SIDE_HEADER_SIZE);
  side->header = NULL;
}
