/* Finding and reading input files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "model/model.h"
#include <sys/stat.h>

/* Replace BUFFER's contents by the file's, and set *STATUS.  Return false with errno set.  */
bool read_file (const char *path, GByteArray *buffer, struct stat *status);

/* The same for an open file, of which no more than STATUS's size is read if it is regular.  */
bool read_open_file (int fd, GByteArray *buffer, const struct stat *status);

static inline struct cp_bytes
buffer_bytes (const GByteArray *buffer)
{
  return (struct cp_bytes){ buffer->data, buffer->len };
}

enum file_role
{
  ROLE_PROFILE,
  ROLE_GCDA,
  ROLE_SIBLING,   /* Another user's runs of a profile.  */
  ROLE_SIDE_FILE, /* A process's counts in continuous mode.  */
  ROLE_TEMPORARY,
  ROLE_COUNT
};

/* Sorted paths that start with the directory's.  */
typedef struct listing
{
  GPtrArray *paths[ROLE_COUNT];
} listing_t;

/* List our files at any depth.  Profiles are told by their content, and looked for only if
   WITH_PROFILES; a side file whose profile is gone is listed all the same.  */
struct listing list_directory (const char *directory, bool with_profiles);
void listing_clear (struct listing *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (listing_t, listing_clear)

/* A new sorted array of the paths of PROFILE's siblings or side files.  A directory is read once,
   however many profiles it holds.  */
GPtrArray *list_companions (const char *profile, enum file_role);

/* A new string: the profile that PATH belongs to, going by its name.  Null if none.  */
char *companion_owner (const char *path);

bool starts_like_profile (const char *path);

/* The id of the profile at PATH, which one that replaces it keeps; or 0.  */
uint64_t profile_id_at (const char *path);

/* Wait until no program is adding to the profile FD, and keep them out until it is closed.  */
void lock_out_writers (int fd);

#endif
