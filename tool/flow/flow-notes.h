/* The graphs in a .gcno file, which stand in for the flows of a unit imported from a .gcda file.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FLOW_NOTES_H
#define TOOL_FLOW_NOTES_H

#include "flow-graph.h"
#include "gcov/notes.h"

/* Fills a zeroed graph, which needs freeing whether or not the result is true.  */
bool flow_graph_from_notes (struct flow_graph *, const struct notes *,
                            const struct cp_function_shape *);

#endif
