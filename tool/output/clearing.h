/* Deleting the .gcda files of earlier commands, so that those of a new one are not mixed with them.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CLEARING_H
#define TOOL_CLEARING_H

#include "conversion.h"

struct command_start
{
  uint64_t time;      /* By the clock, as in ledgers.  */
  uint64_t file_time; /* By the file system, which lags.  */
};

/* Whether any target's file is from before START.  */
bool has_old_target (const struct conversion *, struct ledgers *, struct command_start);

/* From the locked DIRECTORIES, delete the files from before START that are targets, that were
   written together with one, or that have a .gcno file: reports would add those in.  Returns how
   many of them were not targets.  */
size_t clear_old_files (const struct conversion *, struct ledgers *, GHashTable *directories,
                        struct command_start);

#endif
