/* What appending and folding share.  Failures are negated error numbers.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_FILE_H
#define CP_STORE_FILE_H

#include "store.h"
#include "os/system.h"
#include <asm/stat.h>
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <linux/stat.h>

/* A profile that is open and locked.  */
struct cp_file
{
  const char *path;
  long fd;
  struct stat status;
  struct cp_header header; /* All zero if it is damaged.  */
  bool exclusive;          /* The lock is.  */
  bool foldable;           /* Locks work, and the name is known to lead to the file.  */
};

/* Gives a descriptor that no exec inherits and that is none of the standard streams.  */
long cp_open (const char *path, int flags, unsigned mode);

long cp_lock (long fd, int operation);

/* Whether PATH still leads to FILE.  */
bool cp_leads_to (const char *path, const struct cp_file *file);

/* Writes in place, after which FILE no longer appends.  */
long cp_overwrite (const struct cp_file *, const void *data, size_t size, size_t offset);

/* PATH, SUFFIX and the effective user id.  Null if memory ran out.  */
const char *cp_user_path (struct cp_pool *, const char *path, const char *suffix);

/* Follows symbolic links in the last component.  Null on failure.  */
const char *cp_final_path (struct cp_pool *, const char *path);

/* Whether a file of SIZE bytes has enough appended to it, or is damaged.  */
bool cp_fold_is_due (const struct cp_header *, uint64_t size);

/* Whether a copy made by this process could have the file's owner.  */
bool cp_may_fold (const struct cp_file *);

/* Replaces FILE by its folded form, unless that means waiting.  On failure it stays as it is.
   Side files are named after PROFILE_PATH.  */
void cp_fold (struct cp_file *, const char *profile_path);

#endif
