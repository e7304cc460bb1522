/* SPDX-License-Identifier: MIT-0  */
#include "side-file.h"
#include "base/atomic.h"
#include "base/hash.h"
#include "gather.h"
#include "os/host.h"
#include "os/mapped-file.h"
#include "os/memory.h"
#include "paths.h"
#include "side-space.h"

#define LARGEST_STOCK (1 << 20)

/* Returns whether the file was spare and large enough.  It then holds only zeros.  */
static bool
take_over_spare (long fd, const struct stat *status, uint64_t size)
{
  struct cp_side_identity identity;
  return (uint64_t)status->st_size >= size
         && cp_read_at (fd, &identity, sizeof identity, 0) == sizeof identity
         && identity.magic == CP_SIDE_MAGIC && !identity.live_id && !identity.profile_id
         && ((uint64_t)status->st_size == size || cp_may_have_file_size (status->st_size))
         && cp_zero_file (fd, status->st_size);
}

/* Seat 0 is tried first, and then one in each range up to the next power of two.  So files are few
   while processes are, and a dead one's seat is soon met again.  */
static long
take_seat (struct cp_side *side, struct cp_side_request *request, uint64_t *live_id,
           const char **path, struct stat *status)
{
  /* The runtime follows addresses that it keeps there, so nobody else may write to it.  */
  unsigned mode = 0600 | (request->profile_mode & 0044);
  uint64_t parent = side->path || side->next ? 0 : request->process->image->parent_live_id;
  for (unsigned range = 0; range < 1u << CP_SEAT_BITS; range = range ? 2 * range : 1)
    {
      unsigned seat = range + (range ? cp_mix (*live_id + range) % range : 0);
      if (parent && seat == cp_seat_of (parent))
        continue;
      if (!(*path = cp_side_path (request->scratch, side->profile, seat)))
        return -ENOMEM;
      long fd = cp_lock_side_file (*path, mode, status);
      bool was_spare
          = fd >= 0
            && take_over_spare (fd, status, CP_SIDE_HEADER_SIZE + request->first_arena_size);
      if (fd >= 0 && status->st_size && !was_spare)
        {
          bool gathered = cp_gather (side->profile, *path, fd, status, &request->folded);
          cp_close (fd);
          fd = gathered ? cp_lock_side_file (*path, mode, status) : -EBUSY;
        }
      if (fd >= 0 && status->st_size && !was_spare)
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
cp_side_create (struct cp_side *side, struct cp_side_request *request)
{
  struct cp_process_image *image = request->process->image;
  const char *path;
  struct stat status, root;
  uint64_t size = CP_SIDE_HEADER_SIZE + request->first_arena_size;
  uint64_t live_id
      = cp_mix (cp_nanoseconds_now () + cp_mix (image->pid + cp_mix ((uintptr_t)side))) | 1;
  long fd
      = cp_may_have_file_size (size) ? take_seat (side, request, &live_id, &path, &status) : -EFBIG;
  if (fd < 0)
    return false;
  if (!side->path || cp_bytes_compare (cp_text (side->path), cp_text (path)) != 0)
    side->path = (const char *)cp_bytes_copy (&image->pool, cp_text (path)).data;

  /* This mapping keeps the lock.  Arenas are mapped through other descriptors, since a forked
     child may hold on to those.  */
  bool lock_lasts = cp_prepare_for_mapping (fd, &status);
  struct cp_side_header *header
      = !image->pool.failed && (status.st_size || cp_reserve_file_range (fd, 0, size) == 0)
            ? cp_map_file (fd, NULL, CP_SIDE_HEADER_SIZE, 0)
            : NULL;
  if (header)
    {
      if (request->process->image_is_wiped)
        cp_drop_on_fork (header, CP_SIDE_HEADER_SIZE);
      if (!lock_lasts)
        header->writer = cp_own_identity (cp_read_proc, image->pid);
      request->process->last_live_id = header->identity.live_id = live_id;
      CP_STORE (header->identity.magic, CP_SIDE_MAGIC);
      root.st_dev = root.st_ino = 0;
      cp_status_of_path ("/", &root);
      side->header = header;
      side->inherited_size = status.st_size;
      side->may_be_spare = lock_lasts && image->parent_forks_often && !cp_is_remote (fd, &status);
      side->space = (struct cp_space){ .end = size };
      side->reserve = (struct cp_range){ CP_SIDE_HEADER_SIZE, request->first_arena_size };
      side->stock = (struct cp_extent){ 0 };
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
  long fd = cp_open_unnoticed (side->path, O_RDWR | O_NOFOLLOW | O_NONBLOCK, 0);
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

static void
release_range (struct cp_side *side, long fd, struct cp_range range)
{
  side->inherited_size = side->may_be_spare = 0;
  if (cp_discard_file_range (fd, range.offset, range.size) == 0)
    cp_give_space (&side->space, range);
}

/* Empty if there is no room.  */
static struct cp_range
reserve_range (struct cp_side *side, long fd, uint64_t size)
{
  struct cp_range range = cp_take_space (&side->space, size);
  uint64_t end = range.offset + size;
  if (end <= side->inherited_size)
    return range;
  if (end / CP_SIDE_UNIT > UINT32_MAX || !cp_may_have_file_size (end))
    {
      side->may_be_spare = false;
      cp_give_space (&side->space, range);
    }
  /* What a failed reservation did get is the program's to fill.  */
  else if (cp_reserve_file_range (fd, range.offset, size) != 0)
    release_range (side, fd, range);
  else
    return range;
  return (struct cp_range){ 0 };
}

static struct cp_range
take_from_reserve (struct cp_side *side, long fd, uint64_t size)
{
  struct cp_range reserve = side->reserve;
  side->reserve.size = 0;
  if (reserve.size == size)
    return reserve;
  cp_give_space (&side->space, reserve);
  return reserve_range (side, fd, size);
}

static bool
fill_stretch (long fd, const struct cp_contents *contents, struct cp_bytes stretch, uint64_t offset)
{
  return contents->is_kept ? copy_to_file (fd, stretch, offset)
                           : cp_write_zeros (fd, offset, stretch.size) == 0;
}

bool
cp_side_map (struct cp_side *side, struct cp_extent *extent, const struct cp_contents *contents)
{
  long fd = reopen_side_file (side);
  if (fd < 0)
    return false;
  struct cp_range range = (extent->address ? take_from_reserve : reserve_range) (
      side, fd, (uint64_t)extent->size * CP_SIDE_UNIT);
  bool ready = range.size;
  for (size_t i = 0; ready && contents && i < CP_STRETCHES; i++)
    {
      struct cp_bytes stretch = contents->stretches[i];
      ready = fill_stretch (fd, contents, stretch,
                            range.offset + ((uintptr_t)stretch.data - extent->address));
    }
  void *memory = ready ? cp_map_file (fd, (void *)extent->address, range.size, range.offset) : NULL;
  if (memory)
    {
      extent->address = (uintptr_t)memory;
      extent->offset = range.offset / CP_SIDE_UNIT;
    }
  else if (range.size)
    release_range (side, fd, range);
  cp_close (fd);
  return memory;
}

bool
cp_side_take_stock (struct cp_side *side, struct cp_extent *extent)
{
  struct cp_extent *stock = &side->stock;
  if (stock->size < extent->size)
    {
      uint32_t most = LARGEST_STOCK / CP_SIDE_UNIT / extent->size, count = side->users / 2;
      struct cp_extent more = { .size = (count < most ? count : most) * extent->size };
      if (more.size <= extent->size || !cp_side_map (side, &more, NULL))
        return false;
      *stock = more;
    }
  *extent = (struct cp_extent){ stock->address, extent->size, stock->offset };
  *stock = (struct cp_extent){ stock->address + (uint64_t)extent->size * CP_SIDE_UNIT,
                               stock->size - extent->size, stock->offset + extent->size };
  return true;
}

void
cp_side_discard (struct cp_side *side, const struct cp_extent *extent)
{
  long fd = extent->offset ? reopen_side_file (side) : -ENOENT;
  if (fd < 0)
    return;
  release_range (side, fd,
                 (struct cp_range){ (uint64_t)extent->offset * CP_SIDE_UNIT,
                                    (uint64_t)extent->size * CP_SIDE_UNIT });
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
