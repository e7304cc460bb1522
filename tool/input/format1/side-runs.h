/* Loading the side files in format 1 of one profile, in the steps of profile-files.c.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FORMAT1_SIDE_RUNS_H
#define TOOL_FORMAT1_SIDE_RUNS_H

#include "input/loader.h"

/* Before the profile is opened.  Returns a new array.  */
GPtrArray *format1_open_side_files (struct loader *, const char *profile);

/* Once it is open.  */
void format1_forget_vanished (GPtrArray *sides);

/* Once it is read, with its siblings.  OWNED says that one of them was in format 1.  */
void format1_add_side_files (struct loader *, const char *profile, GPtrArray *sides, bool owned);

#endif
