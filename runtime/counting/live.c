/* Continuous mode: the arena is a shared mapping of a side file, which outlives the process.  The
   file is sparse, so each page gets its disk space before it is touched; a page that cannot is
   replaced by memory, and the program never sees SIGBUS.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include "store/store.h"
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <linux/fs.h>
#include <linux/futex.h>
#include <linux/limits.h>
#include <linux/mman.h>
#include <linux/time.h>

/* The file starts with room for so many threads: a server may drop the right to enlarge it.  */
#define CP_SIDE_SHARDS_AT_FIRST 64
#define CP_SIDE_SHARDS_MAX 4096
#define CP_SIDE_TABLE_BYTES (16 << 20)

static char side_path[PATH_MAX] CP_LARGE;

/* A futex operation that adds zero takes the page fault, and reports failure as an error.  */
static bool
page_is_writable (uint64_t address)
{
  return CP_SYSCALL (futex, address, FUTEX_WAKE_OP_PRIVATE, 0, 0, address,
                     FUTEX_OP (FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 1))
         != -EFAULT;
}

static void
mark_incomplete (void)
{
  ((struct cp_arena *)cp_self.side_mapping)->live.incomplete = true;
}

static void
replace_unwritable_page (uint64_t address)
{
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  /* The kernel accepts the address once it is aligned to the real page size.  */
  for (uint64_t size = CP_PAGE_SIZE_MIN; size <= CP_PAGE_SIZE_MAX && !page_is_writable (address);
       size *= 2)
    if (cp_replace_by_zeros (address & -size, CP_PAGE_SIZE_MIN))
      mark_incomplete ();
  cp_release (hold);
}

/* Backs the pages from *BACKED to END, and moves *BACKED on.  */
void
cp_side_back (uint64_t *backed, uint64_t end)
{
  uint64_t page = CP_LOAD (*backed);
  if (page >= end)
    return;
  for (page &= -CP_PAGE_SIZE_MIN; page < end; page += CP_PAGE_SIZE_MIN)
    if (!page_is_writable (page))
      replace_unwritable_page (page);
  CP_STORE (*backed, page);
}

void
cp_side_back_range (void *start, size_t size)
{
  uint64_t from = (uintptr_t)start;
  if (cp_is_live ())
    cp_side_back (&from, from + size);
}

/* Any thread may run a block without telling the runtime, so it is backed in every shard.  */
void
cp_side_back_blocks (struct cp_arena *arena, uint64_t end)
{
  if (CP_LOAD (arena->blocks.backed) >= end)
    return;
  struct cp_hold hold = cp_acquire (&cp_process.lock);
  const struct cp_shard *shards = (const struct cp_shard *)arena->shards.address;
  uint64_t from = arena->blocks.backed;
  end = (end + CP_PAGE_SIZE_MIN - 1) & -CP_PAGE_SIZE_MIN;
  for (uint64_t i = 0; from < end && i < arena->shards.length; i++)
    cp_side_back_range ((void *)(shards[i].base + from), end - from);
  CP_STORE (arena->blocks.backed, from < end ? end : from);
  cp_release (hold);
}

/* The caller holds cp_process.lock.  */
void *
cp_side_extend (size_t size)
{
  uint64_t end = cp_process.side_used + size;
  if (end > cp_process.side_size)
    {
      uint64_t larger = 2 * end < cp_self.side_mapping_size ? 2 * end : cp_self.side_mapping_size;
      long error = end <= larger && cp_process.side_path
                       ? CP_SYSCALL (truncate, cp_process.side_path, larger)
                       : -ENOSPC;
      if (error)
        {
          cp_consume_signal_of (-error);
          mark_incomplete ();
          return NULL;
        }
      cp_process.side_size = larger;
    }
  cp_process.side_used = end;
  return (void *)(cp_self.side_mapping + end - size);
}

static uint64_t
nanoseconds_now (void)
{
  struct __kernel_timespec now = { 0 };
  CP_SYSCALL (clock_gettime, CLOCK_REALTIME, &now);
  return now.tv_sec * 1000000000u + now.tv_nsec;
}

/* Returns the mapping's address or a negated errno.  */
static long
map_side_file (int file, uint64_t head_size, uint64_t shard_size)
{
  /* A file system that copies on write could need new space for a page at any time.  */
  int flags = FS_NOCOW_FL;
  CP_SYSCALL (ioctl, file, FS_IOC_SETFLAGS, &flags);

  /* Ask for less where the address space or the size of files is limited.  */
  long result = -ENOMEM;
  for (uint64_t shards = CP_SIDE_SHARDS_MAX; shards && cp_failed (result); shards /= 8)
    {
      uint64_t tables = CP_SIDE_TABLE_BYTES / CP_SIDE_SHARDS_AT_FIRST;
      uint64_t at_first = shards < CP_SIDE_SHARDS_AT_FIRST ? shards : CP_SIDE_SHARDS_AT_FIRST;
      cp_process.side_size = head_size + at_first * (shard_size + tables);
      cp_self.side_mapping_size = head_size + shards * (shard_size + tables);
      result = CP_SYSCALL (ftruncate, file, cp_process.side_size);
      cp_consume_signal_of (-result);
      if (result == 0)
        result = CP_SYSCALL (mmap, NULL, cp_self.side_mapping_size, PROT_READ | PROT_WRITE,
                             MAP_SHARED, file, 0);
    }
  if (cp_failed (result))
    return result;
  /* Reading ahead would fill the page cache with holes.  */
  CP_SYSCALL (madvise, result, cp_self.side_mapping_size, MADV_RANDOM);
  _Static_assert(sizeof (struct cp_arena) < CP_PAGE_SIZE_MIN, "the header fits the first page");
  if (!page_is_writable (result))
    {
      cp_unmap_memory ((void *)result, cp_self.side_mapping_size);
      return -ENOSPC;
    }
  return result;
}

/* Null, after a message, if the counts must stay in memory.  The caller holds cp_process.lock.  */
struct cp_arena *
cp_side_create (size_t head_size, size_t shard_size)
{
  struct cp_pool pool = { 0 };
  struct cp_arena *arena = NULL;
  uint64_t started = nanoseconds_now ();
  uint64_t id = cp_mix (started + cp_mix (cp_process.pid + cp_mix ((uintptr_t)&cp_process))) | 1;
  const char *profile = cp_profile_path (&pool);
  struct cp_store_result stored = cp_describe_module (&pool, profile);
  const char *path = NULL;
  long file = -EEXIST;
  for (; stored.profile_id && file == -EEXIST
         && (path = cp_side_path (&pool, stored.path, cp_seat_of (id)));
       id += file == -EEXIST ? 2 : 0)
    file = CP_SYSCALL (openat, AT_FDCWD, path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (path)
    {
      long result = file;
      if (!cp_failed (file))
        {
          /* The mapping keeps this lock, which tells the tool that the process is alive.  */
          CP_SYSCALL (flock, file, LOCK_SH);
          result = map_side_file (file, head_size, shard_size);
          CP_SYSCALL (close, file);
          if (cp_failed (result))
            CP_SYSCALL (unlinkat, AT_FDCWD, path, 0);
        }
      if (cp_failed (result))
        {
          cp_process.side_size = 0;
          cp_report ("create", path, -result,
                     "counts are kept only if the program exits; make room there, or set "
                     "COMPACTPROF_FILE to another place");
        }
      else
        {
          cp_self.side_mapping = result;
          cp_process.side_used = head_size;
          cp_process.side_path = __builtin_memcpy (side_path, path, __builtin_strlen (path) + 1);
          cp_process.flushes = 0;
          arena = (struct cp_arena *)result;
          arena->identity.live_id = id;
          arena->identity.profile_id = stored.profile_id;
          arena->live.started = started;
        }
    }
  cp_pool_release (&pool);
  return arena;
}

static uint64_t
copy_to_arena (struct cp_bytes bytes, uint64_t *size)
{
  void *copy = bytes.size ? cp_arena_allocate (bytes.size) : NULL;
  *size = copy ? bytes.size : 0;
  return copy ? (uintptr_t)__builtin_memcpy (copy, bytes.data, bytes.size) : 0;
}

/* Completes the header.  Until it has its magic number, the tool takes the file for empty.  */
void
cp_side_describe (struct cp_arena *arena)
{
  struct cp_pool pool = { 0 };
  struct cp_live_header *live = &arena->live;
  live->module_id = cp_module_id ();
  live->label = copy_to_arena (cp_settings ()->label, &live->label_size);
  live->variables = copy_to_arena (cp_run_variables (&pool), &live->variables_size);
  live->checkpoints[0] = (struct cp_checkpoint){ .version = 1,
                                                 .run_written = cp_process.run_written,
                                                 .largest_written = cp_process.largest_written };
  CP_STORE (arena->identity.magic, CP_ARENA_MAGIC);
  cp_pool_release (&pool);
}

/* Overwrites the older checkpoint, so that a kill at any moment leaves one that fits the profile.
 */
struct cp_checkpoint *
cp_side_checkpoint (struct cp_pool *pool, struct cp_history *history, uint64_t flushes,
                    bool run_written, uint64_t largest_written)
{
  struct cp_checkpoint *both = cp_process.arena->live.checkpoints;
  bool older = both[1].version < both[0].version;
  struct cp_checkpoint *checkpoint = &both[older];
  __atomic_store_n (&checkpoint->version, 0, __ATOMIC_SEQ_CST);

  struct cp_writer encoded = { .pool = pool };
  cp_counts_write (&encoded, &history->baseline);
  checkpoint->baseline_size = encoded.size;
  cp_counts_write (&encoded, &history->discarded);
  checkpoint->discarded_size = encoded.size - checkpoint->baseline_size;
  if (encoded.size > checkpoint->capacity)
    {
      checkpoint->address = (uintptr_t)cp_arena_allocate (2 * encoded.size);
      checkpoint->capacity = checkpoint->address ? 2 * encoded.size : 0;
    }
  if (pool->failed || encoded.size > checkpoint->capacity)
    {
      mark_incomplete ();
      return NULL;
    }
  __builtin_memcpy ((void *)checkpoint->address, encoded.data, encoded.size);
  checkpoint->flushes = flushes;
  checkpoint->run_written = run_written;
  checkpoint->largest_written = largest_written;
  CP_STORE (checkpoint->version, both[!older].version + 1);
  return checkpoint;
}

/* The mapping stays: other threads may still be counting.  */
void
cp_side_remove (void)
{
  if (cp_process.side_path)
    CP_SYSCALL (unlinkat, AT_FDCWD, cp_process.side_path, 0);
  cp_process.side_path = NULL;
}
