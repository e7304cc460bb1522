/* Coverage as a table of files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_COVERAGE_TEXT_H
#define TOOL_COVERAGE_TEXT_H

#include "coverage/coverage.h"

/* Names are shortened to fit WIDTH, unless that is 0.  For a patch, missed lines are listed too. */
void write_coverage_text (GString *, const struct coverage *, size_t width);

/* A new string such as "93.1% (27 of 29)".  Only all is 100.0%, and only nothing 0.0%.  */
char *describe_total (const struct totals *, enum measure);

#endif
