/* A profile that is open and locked.  Failures are negated error numbers.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_LOCKED_FILE_H
#define CP_STORE_LOCKED_FILE_H

#include "format/record.h"
#include "os/file.h"
#include "patience.h"

struct cp_locked_file
{
  const char *path; /* Once it is open, past any symbolic link.  */
  bool confined;    /* Only plain calls may be made, and STATUS has nothing but the size.  */
  long fd;
  struct stat status;
  struct cp_header header; /* If it is damaged, all zero but the id.  */
  bool regular;            /* If not, it is not locked.  */
  bool exclusive;          /* The lock is.  */
  bool foldable;           /* Locks work, and the name is known to lead to the file.  */
};

/* Opens FILE->path for appending.  Gives -ETIMEDOUT if someone keeps it locked.  */
long cp_open_locked (struct cp_pool *, struct cp_locked_file *file, bool create,
                     struct cp_patience *);
long cp_close_locked (const struct cp_locked_file *);

/* Shuts out all other writers, unless that means waiting, and renews the status.  */
bool cp_lock_to_replace (struct cp_locked_file *);

/* Whether FILE->path still leads to the file.  */
bool cp_still_named (const struct cp_locked_file *file);

/* Returns how many bytes there were.  */
long cp_read_locked (const struct cp_locked_file *, void *data, size_t size, uint64_t offset);

/* Writes in place.  */
long cp_overwrite (const struct cp_locked_file *, const void *data, size_t size, uint64_t offset);

#endif
