/* The part of the loader that reads a profile with its siblings and side files.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PROFILE_FILES_H
#define TOOL_PROFILE_FILES_H

#include "loader.h"

/* NAMED says that the user named this very file, so that it has to be a profile.  */
bool load_profile (struct loader *, const char *path, bool named, GError **);

#endif
