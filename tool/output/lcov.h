/* lcov's tracefiles.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LCOV_H
#define TOOL_LCOV_H

#include "coverage/coverage.h"

/* A file that has counts by label gets a section for each of them.  */
void write_lcov (GString *, const struct coverage *);

#endif
