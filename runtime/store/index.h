/* The header of a profile that is open, and its index of described modules.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_INDEX_H
#define CP_STORE_INDEX_H

#include "locked-file.h"

/* As much of the file's start as has been read.  */
struct cp_index
{
  struct cp_bytes known;
  unsigned char first[sizeof (struct cp_header) + CP_INITIAL_SLOTS * sizeof (uint64_t)];
};

/* Sets FILE->header.  Returns an enum cp_status, or a negated errno.  */
long cp_read_index (struct cp_locked_file *file, struct cp_index *);

/* Gives a header to a file that is CP_EMPTY, after which it has to be read again: a rival's may
   have come first.  SALT is anything that sets this process apart.  */
long cp_create_index (struct cp_pool *, const struct cp_locked_file *, const struct cp_index *,
                      uint64_t salt);

/* Reads the rest of a large index at once, if that beats a read for each of so many LOOKUPS.  */
void cp_prepare_index (struct cp_pool *, const struct cp_locked_file *, struct cp_index *,
                       size_t lookups);

bool cp_index_has (const struct cp_locked_file *, const struct cp_index *, uint64_t module_id);

/* The whole index, to be asked later without opening the file.  Nothing if it is large.  */
struct cp_bytes cp_copy_index (struct cp_pool *, const struct cp_locked_file *);
bool cp_index_copy_has (struct cp_bytes copy, uint64_t module_id);

/* A failure only costs the module another description.  */
void cp_index_add (const struct cp_locked_file *, uint64_t module_id);

#endif
