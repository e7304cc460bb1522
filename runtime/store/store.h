/* Adding to a profile that other processes are adding to.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_H
#define CP_STORE_H

#include "format/profile.h"

struct cp_store_request
{
  const char *path;
  uint64_t module_id;
  struct cp_bytes units; /* The module's CP_UNITS_SECTION.  */
  /* Called only if the profile does not describe the module yet.  May be, or return, null.  */
  const char *(*binary_path) (struct cp_pool *);
  /* Null to describe the module and no more.  The store fills in the module id and the times.  */
  struct cp_run *run;
  struct cp_counts *counts;
};

/* Unless ERROR is 0, nothing of the run counts as written.  */
struct cp_store_result
{
  int error;          /* A positive errno.  */
  const char *action; /* What failed, to follow "cannot": "open", "write" and so on.  */
  const char *remedy; /* Set if the cause is the file's content, which no errno describes.  */
};

/* Appends, and folds the file when that is due.  Allocates from POOL, and clears its failure.
   The caller blocks signals, and consumes the SIGXFSZ or SIGPIPE that comes with EFBIG or EPIPE. */
struct cp_store_result cp_store (struct cp_pool *pool, const struct cp_store_request *);

/* Creates the directories that lead to PATH.  Returns 0 or a negated errno.  */
long cp_make_parents (struct cp_pool *, const char *path);

/* The name of the side file of LIVE_ID, or null if memory ran out.  */
const char *cp_live_path (struct cp_pool *, const char *path, uint64_t live_id);

#endif
