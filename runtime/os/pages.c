/* Pages: getting them, zeroing them, and sparing page faults.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <linux/mman.h>
#include <linux/sysinfo.h>

#define CP_SLOT_WINDOW (4 * CP_PAGE_SIZE_MAX)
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

bool
cp_replace_by_zeros (uint64_t address, size_t size)
{
  return map_zeros ((void *)address, size);
}

/* Writes only what is not zero yet, which spares a forked child from copying pages.  */
static void
clear_bytes (unsigned char *start, const unsigned char *end)
{
  for (; start < end; start++)
    if (*start)
      *start = 0;
    else
      while (end - start > 8 && !cp_load64 (start + 1))
        start += 8;
}

void
cp_clear_section (unsigned char *start, size_t size)
{
  uintptr_t first = cp_round_to_pages ((uintptr_t)start);
  uintptr_t last = ((uintptr_t)start + size) & -CP_PAGE_SIZE_MAX;
  if (first < last && cp_replace_by_zeros (first, last - first))
    {
      clear_bytes (start, (unsigned char *)first);
      clear_bytes ((unsigned char *)last, start + size);
    }
  else
    clear_bytes (start, start + size);
}

/* A lookup reads a slot before it is written, which costs two page faults.  Functions that run tend
   to have neighbours that do, so the pages around the first are made writable in one step.  */
void
cp_prepare_slots_near (const uint64_t *slot)
{
  uintptr_t first = (uintptr_t)cp_slots_start & -CP_PAGE_SIZE_MAX, end = (uintptr_t)cp_slots_stop;
  uint64_t window = ((uintptr_t)slot - first) / CP_SLOT_WINDOW, bit = (uint64_t)1 << window % 64;
  uint64_t *prepared = &cp_process.prepared_slots[window / 64 % CP_PREPARED_SLOT_WORDS];
  if (end - first <= CP_PAGE_SIZE_MAX * 2 || *prepared & bit)
    return;
  *prepared |= bit;
  first += window * CP_SLOT_WINDOW;
  CP_SYSCALL (madvise, first, end - first < CP_SLOT_WINDOW ? end - first : CP_SLOT_WINDOW,
              CP_MADV_POPULATE_WRITE);
}

/* Reading a page that a thread never wrote would map it.  A page in swap is not resident either,
   so this knows nothing while any is.  */
const unsigned char *
cp_written_pages (struct cp_pool *pool, uint64_t base, uint64_t size)
{
  unsigned char *pages = cp_pool_allocate (pool, size / CP_PAGE_SIZE_MIN + 1);
  struct sysinfo system;
  return pages && CP_SYSCALL (mincore, base, size, pages) == 0 && CP_SYSCALL (sysinfo, &system) == 0
                 && system.freeswap == system.totalswap
             ? pages
             : NULL;
}
