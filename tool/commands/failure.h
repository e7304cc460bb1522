/* Ending the program, which only commands do.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FAILURE_H
#define TOOL_FAILURE_H

#include "support/diagnostics.h"
#include "support/errors.h"

/* If a lower layer has set ERROR, print it and exit.  */
void fail_on (const GError *error);

#endif
