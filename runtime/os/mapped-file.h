/* The system calls that keep a side file.  Failures are negated error numbers.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_OS_MAPPED_FILE_H
#define CP_OS_MAPPED_FILE_H

#include "base/pool.h"
#include "file.h"

/* Readies an empty file for being mapped.  Returns whether a mapping will keep its flock.  */
bool cp_prepare_for_mapping (long fd, const struct stat *);

/* A page that has been written costs a mapping a tenth of what a fault on a missing one does, where
   the kernel keeps many in one piece.  So up to this much is written ahead.  */
#define CP_MOST_WRITTEN_AHEAD (128 << 10)

long cp_write_zeros (long fd, uint64_t offset, uint64_t size);

/* Gives the range its disk space, so that no write to a mapping of it raises SIGBUS.  */
long cp_reserve_file_range (long fd, uint64_t offset, uint64_t size);

/* Gives the space back, and leaves zeros.  */
long cp_discard_file_range (long fd, uint64_t offset, uint64_t size);

/* Overwrites with zeros all that has been written in the first SIZE bytes.  False if that is much,
   and then only some of it may be.  */
bool cp_zero_file (long fd, uint64_t size);

long cp_write_all_at (long fd, const void *data, size_t size, uint64_t offset);

/* Null on failure.  ADDRESS may be null.  */
void *cp_map_file (long fd, void *address, size_t size, uint64_t offset);
const void *cp_map_file_for_reading (long fd, size_t size);

/* Calls VISIT with each name in the directory.  */
void cp_list_directory (struct cp_pool *, const char *path,
                        void (*visit) (const char *name, void *context), void *context);

#endif
