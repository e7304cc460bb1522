/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "diagnostics.h"
#include <stdlib.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static bool progress_shown, warnings_muted;

bool
use_colour (FILE *stream)
{
  const char *disabled = getenv ("NO_COLOR");
  return isatty (fileno (stream)) && !(disabled && *disabled)
         && g_strcmp0 (getenv ("TERM"), "dumb") != 0;
}

char *
printable (const char *text)
{
  GString *result = g_string_new (NULL);
  for (; *text; text++)
    if (g_ascii_iscntrl (*text))
      g_string_append_printf (result, "\\%03o", *text);
    else
      g_string_append_c (result, *text);
  return g_string_free (result, false);
}

[[gnu::format (printf, 3, 0)]] static void
print_message (const char *severity, const char *colour, const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  g_autofree char *text = printable (message);
  const char *erase = progress_shown ? ERASE_LINE : "";
  if (use_colour (stderr))
    fprintf (stderr, "%scompactprof: \033[1;%sm%s\033[m%s\n", erase, colour, severity, text);
  else
    fprintf (stderr, "%scompactprof: %s%s\n", erase, severity, text);
}

#define PRINT_MESSAGE(severity, colour, format)                                                    \
  do                                                                                               \
    {                                                                                              \
      va_list arguments;                                                                           \
      va_start (arguments, format);                                                                \
      print_message (severity, colour, format, arguments);                                         \
      va_end (arguments);                                                                          \
    }                                                                                              \
  while (0)

void
report_error (const char *format, ...)
{
  PRINT_MESSAGE ("error: ", "31", format);
}

void
warning (const char *format, ...)
{
  if (!warnings_muted)
    PRINT_MESSAGE ("warning: ", "35", format);
}

void
mute_warnings (bool muted)
{
  warnings_muted = muted;
}

void
note (const char *format, ...)
{
  PRINT_MESSAGE ("note: ", "36", format);
}

void
progress (const char *task, size_t done, size_t total)
{
  static gint64 next_update;
  if (done >= total)
    {
      if (progress_shown)
        fputs (ERASE_LINE, stderr);
      progress_shown = false;
      return;
    }
  gint64 now = g_get_monotonic_time ();
  if (!next_update)
    next_update = isatty (STDERR_FILENO) ? now + G_USEC_PER_SEC / 2 : G_MAXINT64;
  if (now < next_update)
    return;
  next_update = now + G_USEC_PER_SEC / 10;
  progress_shown = true;
  fprintf (stderr, ERASE_LINE "%s: %zu of %zu", task, done, total);
}
