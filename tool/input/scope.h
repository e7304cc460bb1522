/* Narrowing a profile to some modules and source files.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_SCOPE_H
#define TOOL_SCOPE_H

#include "model/builds.h"

/* Patterns.  Where there are none, everything is in scope.  */
struct scope
{
  GPtrArray *files, *modules;
};

/* The path of the program or library that GROUP's runs were of.  Two programs with the same
   instrumented units are one module, but keep their own paths.  */
const char *module_path_of (const struct cp_profile *, const struct cp_group *group);

/* Remove the runs of other modules.  It is an error if no run is left.  */
bool narrow_to_modules (struct cp_profile *, const struct scope *, GError **);

/* Whether a function is in one of SCOPE's files.  One whose file is unknown goes by its unit.  */
bool scope_has_function (const struct scope *, const struct cp_descriptor *, uint64_t signature,
                         uint32_t index);

/* Decode the counts of those functions, as decode_counts does.  It is an error if there are none.
 */
bool narrow_to_files (struct cp_profile *, const struct scope *, bool ignores_labels, GError **);

#endif
