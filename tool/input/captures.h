/* Loading the runs of programs built for the bare runtime.  Captures and their ELF files may be
   named in any order, so they are collected first.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CAPTURES_H
#define TOOL_CAPTURES_H

#include "loader.h"

/* Notes the binary, whose units are in BINARY, if it was built for the bare runtime.  */
bool captures_add_binary (struct loader *, const char *path, const struct cp_profile *binary,
                          GError **);

/* Whether to take a file that the user named, and that is not ELF, for a capture.  */
bool is_capture (struct loader *, const char *path);

bool captures_add (struct loader *, const char *path, GError **);

/* Adds the runs in all captures so far to the loader's profile.  */
bool captures_load (struct loader *, GError **);

void captures_free (struct captures *);

#endif
