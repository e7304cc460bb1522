/* Making a flow graph's counts agree.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FLOW_BALANCE_H
#define TOOL_FLOW_BALANCE_H

#include "flow-graph.h"

enum flow_goal
{
  FLOW_KEEP_COUNTERS, /* Derived counts are suspect, so change those first.  */
  FLOW_KEEP_EDGES     /* All counts are rounded from a valid flow, and zeros are exact.  */
};

/* Takes counts that are not negative, and makes every node balance at the least cost.  */
void flow_graph_balance (struct flow_graph *, enum flow_goal);

#endif
