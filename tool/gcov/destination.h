/* Where a unit's .gcda file goes, and where its .gcno file is.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_DESTINATION_H
#define TOOL_DESTINATION_H

#include "model/builds.h"

/* A new copy of NAME with %p and %q{NAME} replaced, or null if VARIABLES have no process id.  */
build_namer expand_patterns;

/* The same, followed by --prefix-map, GCOV_PREFIX_STRIP, GCOV_PREFIX and --output-dir.  */
build_namer gcda_destination;

/* A new string: the path of a .gcno file for BUILD, or null if there is none.  */
char *find_notes (const struct build *build);

#endif
