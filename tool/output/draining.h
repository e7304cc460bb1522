/* Taking the runs out of a profile that programs go on adding to.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_DRAINING_H
#define TOOL_DRAINING_H

#include "model/model.h"

/* The runs of programs that have ended or been killed, which the file then no longer has.  The
   counts of those still running stay behind.  After a failure the file is as it was.  */
struct cp_profile *drain_profile (const char *path, bool skip_damaged, GError **);

#endif
