/* Noting in the profiles that are at home what a conversion did, so that a later one can tell which
   runs were in a .gcda file that has gone.  A profile that may not be written is left as it is.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CONVERSION_MEMOS_H
#define TOOL_CONVERSION_MEMOS_H

#include "conversion.h"
#include "input/history.h"

/* Whether any of the files has been written since it was read.  */
bool home_files_changed (const struct history *);

/* Keep runs that come later apart from those so far, and set *TIME to that moment.  Returns whether
   there are some that came after the files were read.  */
bool note_conversion_start (const struct history *, uint64_t *time);

/* Call before writing: afterwards nothing else shows that the files were gone.  */
void note_forgotten (const struct history *, uint64_t time);

void note_conversion_end (const struct history *, const struct conversion *);

#endif
