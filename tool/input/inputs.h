/* Loading what the user names: profiles, directories, .gcda files and binaries.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_INPUTS_H
#define TOOL_INPUTS_H

#include "loader.h"

/* A file that was loaded before is passed over, unless loader_forget_files came between.  */
bool loader_add (struct loader *, const char *path, uint64_t weight, GError **);
void loader_forget_files (struct loader *);

/* Returns a profile in which every count fits its unit, or null after damage.  Either way it leaves
   the loader ready for another.  */
struct cp_profile *loader_take (struct loader *, GError **);

/* Fails if labels were asked for and no run so far had one.  */
bool loader_check_selection (const struct loader *, GError **);

/* All of the above for COUNT inputs, of which there is at least one.  */
struct cp_profile *read_inputs (struct loader, char *const *paths, size_t count, GError **);

#endif
