/* Getting pages and zeroing them.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_OS_MEMORY_H
#define CP_OS_MEMORY_H

#include "base/pool.h"
#include "machine.h"

static inline uint64_t
cp_round_to_pages (uint64_t size)
{
  return (size + CP_PAGE_SIZE_MAX - 1) & -CP_PAGE_SIZE_MAX;
}

/* Like cp_map_memory, for memory of which little will be touched.  */
void *cp_map_sparse_memory (size_t size);

/* These take whole pages.  */
bool cp_replace_by_zeros (void *start, size_t size);
bool cp_wipe_on_fork (void *start, size_t size);
void cp_drop_on_fork (void *start, size_t size);
void cp_prefault (void *start, size_t size);

/* Writes only the words that are not zero yet, which spares a forked child from copying pages.  */
void cp_clear_words (void *start, size_t size);

#endif
