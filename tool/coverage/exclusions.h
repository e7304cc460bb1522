/* Leaving lines out of a report.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_EXCLUSIONS_H
#define TOOL_EXCLUSIONS_H

#include "file-coverage.h"

/* Remove what the LCOV_EXCL and GCOVR_EXCL markers in TEXT, the file's source, exclude.  Returns
   null, or a new string that says what is wrong with them.  */
char *apply_markers (struct file_coverage *, GBytes *text);

/* Keep only the lines whose numbers, as 32-bit numbers, rise through LINES, and the functions that
   hold one of them.  */
void keep_only_lines (struct file_coverage *, const GArray *lines);

#endif
