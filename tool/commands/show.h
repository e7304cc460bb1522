/* The part of compactprof show that describes single functions.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_SHOW_H
#define TOOL_SHOW_H

#include "model/sums.h"

/* Print the functions that PATTERN names, with their counters and the labels that ran them.  */
void show_functions (const struct sums *, const char *pattern);

#endif
