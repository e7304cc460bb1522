/* The part of the loader that reads a profile with its siblings and side files.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PROFILE_FILES_H
#define TOOL_PROFILE_FILES_H

#include "inputs.h"

#define TRAIN_FIRST                                                                                \
  "run the instrumented program; it writes prof.bin where it was compiled, or COMPACTPROF_FILE"

/* NAMED says that the user named this very file, so that it has to be a profile.  */
void load_profile (struct loader *, const char *path, bool named);

/* What that needs from the rest.  */
bool is_selected (struct loader *, struct cp_bytes label);
void report_damage (struct loader *, const char *path, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

#endif
