/* A function's flow: what its counters must satisfy for -fprofile-use and gcov to accept them.

   The flow is a directed graph in which as much enters each node as leaves it and no edge is
   negative.  An edge is either measured, by the next arc counter, or derived from the others.  The
   derived edges form a forest, so they have exactly one solution.  Node 0 is the outside: entry,
   exit, and every call, since a call may return any number of times.

   The description is a stream of bits, lowest bit of each byte first, padded with zeros.  A number
   N is W zeros, a one, and the low W bits of N + 1, where W is the position of its highest bit.

     number of edges
     per edge   one bit, set if it is measured; the node it leaves; the node it enters.  A node is
                CP_FLOW_OUTSIDE, CP_FLOW_NEW_NODE (the next unused number), or CP_FLOW_OLD_NODE
                plus its distance below the highest number so far
     then, only if the function has value sites of the kinds in CP_FLOW_SITE_KINDS:
     the edge whose count is the function's entry count
     per kind, per site: the edge whose count the site's total must equal
   Those edges are given by their distance from the one before (at first, edge 0), doubled, less
   one if backwards.

   A function whose counts cannot contradict one another has an empty description.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_FLOW_H
#define CP_FLOW_H

#include "kinds.h"

enum
{
  CP_FLOW_OUTSIDE,
  CP_FLOW_NEW_NODE,
  CP_FLOW_OLD_NODE
};

/* The kinds whose totals GCC compares with their block's count.  */
#define CP_FLOW_SITE_KINDS { CP_INTERVAL, CP_POW2, CP_TOP_VALUE }

#endif
