/* Adding to a profile that other processes are adding to.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_H
#define CP_STORE_H

#include "format/profile.h"
#include "paths.h"
#include "receipts.h"

struct cp_store_module
{
  uint64_t id;
  struct cp_bytes units, names; /* Its CP_UNITS_SECTION and CP_NAMES_SECTION.  */
  const char *library_path;     /* Null for the executable.  */
};

struct cp_store_request
{
  const char *path;
  const char *program; /* The executable's path, or null.  */
  /* Each is described before the records, unless the profile's index has it.  */
  const struct cp_store_module *modules;
  size_t module_count;
  /* Whole records, which go out in one write.  Unless one is a run, a pipe or a device is not even
     opened, so that its reader does not see an end too soon.  */
  struct cp_bytes records;
  /* If not 0, no sibling will do, and nothing is created: the error is ESTALE if PATH is missing
     or has another id.  */
  uint64_t only_profile;
  /* For a side file's records: PATH must be a regular file, and no sibling will do.  */
  bool only_here;
  /* If not null, gets PATH's id before anything is appended there.  */
  uint64_t *id_copy;
  bool wants_index;
  bool confined; /* Make only system calls that libgcov makes too, and never fold.  */
};

struct cp_store_result
{
  /* A positive errno.  Unless it is 0, the last record is not in the file.  If there are several,
     some before it may be: cp_stored_sequence tells.  */
  int error;
  const char *action;  /* What failed, to follow "cannot": "open", "write" and so on.  */
  const char *remedy;  /* Set if no errno describes the cause.  */
  uint64_t profile_id; /* 0 if it is not a regular file.  */
  /* The file that was written, which side files are named after: the request's path, a sibling of
     it, or the end of its symbolic links.  It may lie in the pool.  */
  const char *path;
  bool folded;
  struct cp_bytes index; /* If it was wanted, and is small: for cp_index_copy_has.  In the pool.  */
};

/* Appends, and folds the file when that is due.  Allocates from POOL, though not to add records of
   described modules to a profile that exists, and clears its failure.

   The caller blocks signals, and consumes the SIGXFSZ or SIGPIPE that comes with EFBIG or EPIPE.
   They stay blocked: a wait for another process ends after some seconds, or as soon as SIGTERM or
   the like is pending.  The records then go to a sibling, or the error is ETIMEDOUT.  */
struct cp_store_result cp_store (struct cp_pool *pool, const struct cp_store_request *);

#endif
