/* Moving the counts of dead programs from their side files into the profile, as the runtime does.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_GATHERING_H
#define TOOL_GATHERING_H

#include "model/model.h"

/* FD is the profile at PATH, locked and open for appending.  A side file that is damaged, or that
   may not be written, stays.  Returns whether any was gathered.  */
bool gather_side_files (const char *path, int fd);

/* Append RECORDS to that FD, whole or not at all.  Returns false with errno set.  */
bool append_records (int fd, struct cp_bytes records);

#endif
