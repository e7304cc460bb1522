/* Replacing files atomically: each is written under a temporary name, and renamed once all of them
   are complete.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_STAGING_H
#define TOOL_STAGING_H

#include <stddef.h>

#define STAGING_PREFIX ".compactprof-"
constexpr size_t STAGING_NAME_LENGTH = sizeof STAGING_PREFIX - 1 + 16;

/* Hold back the signals that would leave temporaries behind, until staging_end.  */
void staging_begin (void);
bool staging_interrupted (void);
void staging_end (void);

/* Write DATA to a new file beside PATH, creating missing directories.  The file takes the mode and
   owner of the one at PATH if KEEP_ACCESS.  Return its name, or null with errno set.  */
char *stage_file (const char *path, const void *data, size_t size, bool keep_access);

/* Make a new file at PATH appear whole, at less cost than a rename.  False if there is one already,
   or if this fails for any other reason: stage_file then works, or says why.  */
bool create_file (const char *path, const void *data, size_t size);

/* For a file that others have open or locked, so that it cannot be replaced.  */
bool overwrite_file (int fd, const void *data, size_t size);

/* A quarter of the descriptors that this process may have, after raising its limit.  */
size_t spare_descriptors (void);

#endif
