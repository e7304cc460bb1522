/* What gcov would report of one unit.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_UNIT_COVERAGE_H
#define TOOL_UNIT_COVERAGE_H

#include "file-coverage.h"
#include "labels.h"

enum label_detail
{
  LABELS_IGNORED,
  LABELS_OF_LINES, /* Each line gets the labels that ran it.  */
  COUNTS_BY_LABEL
};

/* A new array of a struct file_coverage, unmerged, or null for each of an open unit's files.
 *ADJUSTED grows by the number of functions whose counts had to be repaired.  */
GPtrArray *count_unit (const struct unit *, const struct labels *, enum label_detail,
                       size_t *adjusted);

#endif
