/* Keep a function's counts acceptable to -fprofile-use and gcov.  Calls on different functions may
   run in parallel: nothing here allocates from a pool or lengthens FUNCTION's vectors, except
   through COUNTS, and only when counts change.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FLOW_H
#define TOOL_FLOW_H

#include "format/counts.h"
#include "format/descriptor.h"

enum flow_result
{
  FLOW_CONSISTENT, /* Nothing contradicted anything.  */
  FLOW_ADJUSTED,   /* The counts did, and were changed.  */
  FLOW_UNCHECKED,  /* From flow_scale_imported: rounding may have left contradictions.  */
  FLOW_MALFORMED   /* The description does not fit the function.  The counts are untouched.  */
};

/* Makes the smallest change after which GCC accepts FUNCTION, which belongs to COUNTS and may be
   null.  Code that ran stays run, wherever some valid flow allows it.  Call this on the sum of all
   runs, before trimming sites: a part, such as a forked child, need not be consistent alone.  */
enum flow_result flow_repair (struct cp_counts *counts, struct cp_function *function,
                              const struct cp_function_shape *shape);

/* Repairs FUNCTION, then multiplies every weighted kind by FACTOR, which is positive.  Zero stays
   zero, and code that ran stays run.  A whole FACTOR is exact.  Sums of the results are consistent
   too, so a weighted merge scales each input and adds.  */
enum flow_result flow_scale (struct cp_counts *counts, struct cp_function *function,
                             const struct cp_function_shape *shape, long double factor);

struct notes;

/* flow_scale for a function of a unit whose descriptor has no flows.  NOTES may be null.  Gives
   FLOW_UNCHECKED if counts had to be rounded and NOTES could not keep them consistent: the caller
   should say how many such functions there were, and that -fprofile-use may then need
   -fprofile-correction.  */
enum flow_result flow_scale_imported (struct cp_counts *counts, struct cp_function *function,
                                      const struct cp_function_shape *shape,
                                      const struct notes *notes, long double factor);

#endif
