/* Ending the program, which only commands do.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FAILURE_H
#define TOOL_FAILURE_H

#include "support/diagnostics.h"
#include "support/errors.h"

/* If a lower layer has set ERROR, print it and exit.  */
void fail_on (const GError *error);

/* Report an error, then REMEDY as a note unless it is null, and exit.  */
[[noreturn]] void fail (const char *remedy, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same for a system call on PATH that has just set errno.  */
[[noreturn]] void fail_system (const char *action, const char *path);

#endif
