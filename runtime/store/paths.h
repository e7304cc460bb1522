/* The names of a profile's directories and neighbours.  Each is null if memory ran out.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_PATHS_H
#define CP_STORE_PATHS_H

#include "base/pool.h"

/* PATH, SUFFIX and NUMBER in decimal.  */
const char *cp_numbered_path (struct cp_pool *, const char *path, const char *suffix,
                              uint64_t number);

/* The side file in SEAT of the profile PATH.  */
const char *cp_side_path (struct cp_pool *, const char *path, unsigned seat);

/* The file NAME in the directory of PATH.  */
const char *cp_path_beside (struct cp_pool *, const char *path, const char *name);

/* Whether the last component of PATH is NAME.  */
bool cp_is_named (const char *path, const char *name);

/* Follows symbolic links in the last component.  Also null if they lead nowhere.  */
const char *cp_final_path (struct cp_pool *, const char *path);

/* Creates the directories that lead to PATH.  Returns 0 or a negated errno.  */
long cp_make_parents (struct cp_pool *, const char *path);

#endif
