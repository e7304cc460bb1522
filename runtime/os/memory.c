/* SPDX-License-Identifier: MIT-0  */
#include "memory.h"
#include "system.h"
#include <linux/mman.h>

#define CP_HUGE_PAGE_SIZE (2 << 20)
#define CP_MADV_POPULATE_WRITE 23 /* Not in older headers.  */

static void *
map_zeros (void *address, size_t size)
{
  long result
      = CP_SYSCALL (mmap, address, size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0), -1, 0);
  return cp_failed (result) ? NULL : (void *)result;
}

void *
cp_map_memory (size_t size)
{
  return map_zeros (NULL, size);
}

void
cp_unmap_memory (void *memory, size_t size)
{
  CP_SYSCALL (munmap, memory, size);
}

void *
cp_map_sparse_memory (size_t size)
{
  void *memory = cp_map_memory (size);
  if (memory && size >= CP_HUGE_PAGE_SIZE / 4)
    CP_SYSCALL (madvise, memory, size, MADV_NOHUGEPAGE);
  return memory;
}

bool
cp_replace_by_zeros (void *start, size_t size)
{
  return map_zeros (start, size);
}

bool
cp_wipe_on_fork (void *start, size_t size)
{
  return CP_SYSCALL (madvise, start, size, MADV_WIPEONFORK) == 0;
}

void
cp_drop_on_fork (void *start, size_t size)
{
  CP_SYSCALL (madvise, start, size, MADV_DONTFORK);
}

void
cp_prefault (void *start, size_t size)
{
  CP_SYSCALL (madvise, start, size, CP_MADV_POPULATE_WRITE);
}

void
cp_clear_words (void *start, size_t size)
{
  for (uint64_t *word = start, *end = word + size / 8; word < end; word++)
    if (*word)
      *word = 0;
}
