/* The tool's side of the locks that doc/format.md describes.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_LOCKS_H
#define TOOL_LOCKS_H

#include "support/errors.h"
#include <sys/stat.h>

/* Wait until no program is adding to the profile at PATH, and keep all out until unlock_profile or
   the tool's end.  Sets *FD to a descriptor for reading and, if allowed, appending; or to -1 if
   there is no regular file or this process has locked it already.  */
bool lock_profile (const char *path, int *fd, GError **);
void unlock_profile (int fd);
void unlock_all_profiles (void);

bool is_locked_here (const char *path);

/* fstat at a moment when no append is half done.  */
bool stat_between_appends (int fd, struct stat *);

#endif
