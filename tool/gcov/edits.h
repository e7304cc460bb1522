/* Forgetting the counts of code that has been edited.  SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef TOOL_EDITS_H
#define TOOL_EDITS_H

#include "model/lots.h"

/* Leave out the shares that a later build of their unit has made void, unless their shape differs
   from its own: such builds are kept apart anyway.  Adds the paths of the units concerned to the
   set EDITED, which owns its strings.  */
void leave_out_edited (struct lots *, GHashTable *edited);

#endif
