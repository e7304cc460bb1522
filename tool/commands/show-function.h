/* The part of compactprof show that describes single functions.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_SHOW_FUNCTION_H
#define TOOL_SHOW_FUNCTION_H

#include "model/model.h"

/* Print the functions that PATTERN names, with their counters and the labels that ran them.  The
   profile is left with only their counts.  */
void show_functions (struct cp_profile *, const char *pattern);

#endif
