/* Profiles in format 1, which compactprof 0.1.0 wrote.  Like all of this folder it is frozen: it
   has its own copy of every layout, and follows no change in the runtime.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FORMAT1_PROFILE_H
#define TOOL_FORMAT1_PROFILE_H

#include "model/model.h"

/* The receipts of a side file in format 1 are for this part.  */
constexpr int FORMAT1_PART = 1;

/* As cp_profile_read, for a FILE of which that says CP_OLDER.  A newer profile may follow in it. */
enum cp_status format1_profile_read (struct cp_profile *, struct cp_bytes file,
                                     const struct cp_read_options *);

#endif
