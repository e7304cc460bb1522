/* Trees of .gcda files as profiles.  Trees are laid over one another: files at the same place in
   two of them are the same unit.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TREES_H
#define TOOL_TREES_H

#include "gcov/gcda.h"

/* Add GCDA, which was written at time WRITTEN to the file PLACE below the absolute path ROOT.
   False if it is too large for a profile.  */
bool tree_add_file (struct cp_profile *, const struct gcda *gcda, const char *root,
                    const char *place, uint64_t written);

/* Give each unit from a tree the name of the same unit in a program's profile if there is one, and
   else its first name in any tree.  This may replace the profiles.  */
void unify_tree_names (struct cp_profile **profiles, size_t count);

#endif
