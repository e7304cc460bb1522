/* Keeping the part of a function's counts that another profile does, or does not, cover.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_SELECTION_H
#define TOOL_SELECTION_H

#include "flow.h"
#include "model/model.h"

/* Reduce FUNCTION, which belongs to COUNTS, to the edges that OTHER covers too if IN_BOTH, and
   else to those that it does not.  Other edges keep just enough of their counts to lead in and
   out.  NOTES and OTHER may be null.  Return how many edges and coverage bits were selected.  */
size_t select_coverage (struct cp_counts *counts, struct cp_function *function,
                        const struct cp_function *other, const struct cp_function_shape *,
                        bool has_flow, const struct notes *notes, bool in_both);

#endif
