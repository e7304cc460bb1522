/* Sorting the many small records of a report.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_SORTING_H
#define TOOL_SORTING_H

#include <glib.h>

/* Sort elements that start with a 64-bit key.  Equal ones keep their order.  */
void sort_by_key (GArray *);

#endif
