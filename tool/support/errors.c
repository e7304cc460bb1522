/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "errors.h"
#include "diagnostics.h"
#include <errno.h>

/* GLib derives the names of this type and the three functions from that of the domain.  */
typedef struct
{
  char *remedy;
} ToolErrorPrivate;

static void
tool_error_private_init (ToolErrorPrivate *extra)
{
  extra->remedy = NULL;
}

static void
tool_error_private_copy (const ToolErrorPrivate *from, ToolErrorPrivate *to)
{
  to->remedy = g_strdup (from->remedy);
}

static void
tool_error_private_clear (ToolErrorPrivate *extra)
{
  g_free (extra->remedy);
}

GQuark tool_error_quark (void);
G_DEFINE_EXTENDED_ERROR (ToolError, tool_error)

bool
set_error (GError **error, const char *remedy, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  GError *made = g_error_new_valist (tool_error_quark (), 0, format, arguments);
  va_end (arguments);
  tool_error_get_private (made)->remedy = g_strdup (remedy);
  g_propagate_error (error, made);
  return false;
}

bool
set_system_error (GError **error, const char *action, const char *path)
{
  return set_error (error, NULL, "%s: cannot %s: %s", path, action, g_strerror (errno));
}

const char *
error_remedy (const GError *error)
{
  return error->domain == tool_error_quark () ? tool_error_get_private (error)->remedy : NULL;
}

void
print_error (const GError *error)
{
  if (*error->message)
    report_error ("%s", error->message);
  if (error_remedy (error))
    note ("%s", error_remedy (error));
}
