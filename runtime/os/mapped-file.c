/* SPDX-License-Identifier: MIT-0  */
#include "mapped-file.h"
#include "abi/linkage.h"
#include "system.h"
#include <asm/statfs.h>
#include <linux/falloc.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <linux/mman.h>
#include <linux/uio.h>

#define LISTING_SIZE (32 << 10)
#define ZEROS_SIZE 4096
#define ZEROS_PER_CALL 32
#define MOST_ZEROED (256 << 10)

bool
cp_prepare_for_mapping (long fd, const struct stat *status)
{
  /* Only a file system without a disk of its own has the major device number 0.  */
  struct statfs system;
  if (status->st_dev & 0xfff00 || CP_SYSCALL (fstatfs, fd, &system) != 0)
    return true;
  /* Copying on write could need new space for a page at any time.  */
  const int in_place = FS_NOCOW_FL;
  if ((uint32_t)system.f_type == BTRFS_SUPER_MAGIC)
    CP_SYSCALL (ioctl, fd, FS_IOC_SETFLAGS, &in_place);
  /* A stacked file system maps the file beneath it, and lets go of its own.  */
  const uint32_t fuse = 0x65735546, aufs = 0x61756673;
  uint32_t type = system.f_type;
  return type != OVERLAYFS_SUPER_MAGIC && type != fuse && type != aufs && type != V9FS_MAGIC;
}

long
cp_write_all_at (long fd, const void *data, size_t size, uint64_t offset)
{
  for (size_t done = 0; done < size;)
    {
      long result
          = CP_SYSCALL (pwrite64, fd, (const char *)data + done, size - done, offset + done);
      if (result <= 0 && result != -EINTR)
        return result ? result : -ENOSPC;
      done += result > 0 ? result : 0;
    }
  return 0;
}

long
cp_write_zeros (long fd, uint64_t offset, uint64_t size)
{
  static char zeros[ZEROS_SIZE] CP_LARGE;
  for (uint64_t end = offset + size; offset < end;)
    {
      struct iovec parts[ZEROS_PER_CALL];
      size_t count = 0;
      for (uint64_t at = offset; at < end && count < ZEROS_PER_CALL; at += ZEROS_SIZE)
        parts[count++] = (struct iovec){ zeros, end - at < ZEROS_SIZE ? end - at : ZEROS_SIZE };
      long result = CP_SYSCALL (pwritev, fd, parts, count, offset);
      if (result <= 0 && result != -EINTR)
        return result ? result : -ENOSPC;
      offset += result > 0 ? result : 0;
    }
  return 0;
}

long
cp_reserve_file_range (long fd, uint64_t offset, uint64_t size)
{
  /* Blocks that were only promised to written pages cost nothing to give back.  */
  long error = size <= CP_MOST_WRITTEN_AHEAD ? -EOPNOTSUPP : -EINTR;
  while (error == -EINTR)
    error = CP_SYSCALL (fallocate, fd, 0, offset, size);
  return error == -EOPNOTSUPP || error == -ENOSYS ? cp_write_zeros (fd, offset, size) : error;
}

long
cp_discard_file_range (long fd, uint64_t offset, uint64_t size)
{
  return CP_SYSCALL (fallocate, fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, size);
}

bool
cp_zero_file (long fd, uint64_t size)
{
  if (size <= CP_MOST_WRITTEN_AHEAD)
    return cp_write_zeros (fd, 0, size) == 0;
  const int next_data = 3, next_hole = 4;
  for (long start = 0, end, budget = MOST_ZEROED; start < (long)size;)
    {
      if ((end = CP_SYSCALL (lseek, fd, start, next_hole)) < 0 || (budget -= end - start) < 0
          || cp_write_zeros (fd, start, end - start) != 0)
        return false;
      if ((start = CP_SYSCALL (lseek, fd, end, next_data)) < 0)
        return start == -ENXIO;
    }
  return true;
}

static void *
map_shared (long fd, void *address, size_t size, uint64_t offset, int protection)
{
  long result = CP_SYSCALL (mmap, address, size, protection, MAP_SHARED | (address ? MAP_FIXED : 0),
                            fd, offset);
  if (cp_failed (result))
    return NULL;
  /* Reading ahead would fill the page cache with zeros that nobody wants.  */
  CP_SYSCALL (madvise, result, size, MADV_RANDOM);
  return (void *)result;
}

void *
cp_map_file (long fd, void *address, size_t size, uint64_t offset)
{
  return map_shared (fd, address, size, offset, PROT_READ | PROT_WRITE);
}

const void *
cp_map_file_for_reading (long fd, size_t size)
{
  return map_shared (fd, NULL, size, 0, PROT_READ);
}

void
cp_list_directory (struct cp_pool *pool, const char *path,
                   void (*visit) (const char *name, void *context), void *context)
{
  struct listed_name
  {
    uint64_t inode, next;
    uint16_t size;
    uint8_t type;
    char name[];
  };
  char *listing = cp_pool_allocate (pool, LISTING_SIZE);
  long fd = listing ? cp_open (path, O_RDONLY | O_DIRECTORY, 0) : -ENOMEM;
  if (fd < 0)
    return;
  for (long size; (size = CP_SYSCALL (getdents64, fd, listing, LISTING_SIZE)) > 0;)
    for (long at = 0; at < size; at += ((struct listed_name *)(listing + at))->size)
      visit (((struct listed_name *)(listing + at))->name, context);
  cp_close (fd);
}
