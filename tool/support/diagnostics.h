/* Messages, progress and exit statuses.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_DIAGNOSTICS_H
#define TOOL_DIAGNOSTICS_H

#include <glib.h>
#include <stdio.h>

enum exit_status
{
  STATUS_OK = 0,
  STATUS_FAILED = 1,
  STATUS_USAGE = 2,
  STATUS_WOULD_LOSE_COUNTS = 3,
  STATUS_UNDER_THRESHOLD = 4
};

void report_error (const char *format, ...) G_GNUC_PRINTF (1, 2);
void warning (const char *format, ...) G_GNUC_PRINTF (1, 2);
void note (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* For work that is being done a second time.  */
void mute_warnings (bool muted);

/* Show how far a long task is, if standard error is a terminal.  */
void progress (const char *task, size_t done, size_t total);

bool use_colour (FILE *stream);

/* A new copy of TEXT with control characters escaped, so that names cannot drive a terminal.  */
char *printable (const char *text);

static inline const char *
plural (guint64 count)
{
  return count == 1 ? "" : "s";
}

#endif
