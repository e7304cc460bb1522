/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "failure.h"
#include <errno.h>
#include <stdlib.h>

void
fail_on (const GError *error)
{
  if (!error)
    return;
  print_error (error);
  exit (STATUS_FAILED);
}

void
fail (const char *remedy, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  report_error ("%s", message);
  if (remedy)
    note ("%s", remedy);
  exit (STATUS_FAILED);
}

void
fail_system (const char *action, const char *path)
{
  fail (NULL, "%s: cannot %s: %s", path, action, g_strerror (errno));
}
