/* Finding our files among others.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LISTING_H
#define TOOL_LISTING_H

#include "model/model.h"

enum file_role
{
  ROLE_PROFILE,
  ROLE_GCDA,
  ROLE_SIBLING,   /* Runs that a profile could not take itself.  */
  ROLE_SIDE_FILE, /* A process's counters.  */
  ROLE_TEMPORARY,
  ROLE_BOOKKEEPING, /* A ledger or a sentinel.  */
  ROLE_COUNT
};

/* Sorted paths that start with the directory's.  */
typedef struct listing
{
  GPtrArray *paths[ROLE_COUNT];
  GPtrArray *compressed; /* Profiles and their companions that someone has packed.  */
} listing_t;

/* List our files at any depth.  Profiles are told by their content, and looked for only if
   WITH_PROFILES; a side file whose profile is gone is listed all the same.  The listing has to be
   cleared even after a failure.  */
bool list_directory (struct listing *, const char *directory, bool with_profiles, GError **);
void listing_clear (struct listing *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (listing_t, listing_clear)

/* A new sorted array of the paths of PROFILE's siblings or side files.  A directory is read once,
   however many profiles it holds, until forget_companions.  */
GPtrArray *list_companions (const char *profile, enum file_role);
void forget_companions (void);

/* A new string: the profile that PATH belongs to, going by its name.  Null if none.  */
char *companion_owner (const char *path);

bool starts_like_profile (const char *path);

#endif
