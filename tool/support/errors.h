/* How the layers below the commands fail.  They neither exit nor read options: a function that can
   fail takes a GError ** last, and returns false or null.  The command decides what follows.
   Warnings may still be printed anywhere.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_ERRORS_H
#define TOOL_ERRORS_H

#include <glib.h>

/* The message names the file and the cause, or is empty if the causes have been printed one by one.
   REMEDY may be null.  Returns false.  */
bool set_error (GError **, const char *remedy, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same for a system call on PATH that has just set errno.  */
bool set_system_error (GError **, const char *action, const char *path);

/* Null if it has none.  */
const char *error_remedy (const GError *);

/* Print the message as an error and any remedy as a note.  ERROR may also be one of GLib's.  */
void print_error (const GError *error);

#endif
