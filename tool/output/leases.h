/* Putting off the writing of .gcda files until someone looks.  While the tool holds a lease on a
   file, the kernel makes whoever opens it wait, and sends the tool SIGIO.  Deleting or moving a
   file breaks no lease, so the directories are watched as well.  SPDX-License-Identifier:
   GPL-3.0-or-later  */
#ifndef TOOL_LEASES_H
#define TOOL_LEASES_H

#include "target.h"

struct leases
{
  int changes;             /* The inotify instance, or -1.  */
  GHashTable *descriptors; /* From the path of each leased file.  */
  GHashTable *directories; /* From the number of each watch.  */
  GHashTable *deleted;     /* The set of other files in them that went, since the last release.  */
  size_t limit;
};

enum lease_result
{
  LEASE_TAKEN,
  LEASE_BUSY,      /* Someone has the file open.  */
  LEASE_IMPOSSIBLE /* On this file system, or for this many files.  */
};

void leases_init (struct leases *);
void leases_clear (struct leases *);

/* Watch the directory of the file PATH, as taking a lease does.  */
bool leases_watch (struct leases *, const char *path);

enum lease_result leases_take (struct leases *, const char *path);
bool leases_hold (const struct leases *, const char *path);

/* Whether a .gcda file has been deleted, moved or replaced since the last call.  Also brings the
   set of deleted files up to date.  */
bool leases_were_disturbed (struct leases *);

/* Add the target's counts to its leased file, wherever that now is.  */
void leases_add_counts (const struct leases *, struct target *);

/* Let the waiting go on.  */
void leases_release (struct leases *);

#endif
