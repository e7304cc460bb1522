/* Matching and shortening absolute paths.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PATH_NAMES_H
#define TOOL_PATH_NAMES_H

#include <glib.h>

/* The part of PATH after DIRECTORY, or PATH itself if it lies elsewhere.  */
const char *path_below (const char *path, const char *directory);

/* Whether PATH is SUFFIX, or ends in a slash and SUFFIX.  */
bool path_ends_with (const char *path, const char *suffix);

/* Whether the glob PATTERN names PATH or a directory that holds it.  A relative pattern starts from
   the current directory or from ROOT, which may be null.  One without a slash may also be just the
   file's name.  */
bool path_matches (const char *pattern, const char *path, const char *root);

/* A new string: the deepest directory that holds all of PATHS, or the current one if that does.  */
char *common_directory (const GPtrArray *paths);

/* A new string: PATH as seen from the current directory, if that is near.  */
char *short_path (const char *path);

#endif
