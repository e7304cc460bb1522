/* A profile's counts summed over all runs, for reports.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_SUMS_H
#define TOOL_SUMS_H

#include "builds.h"

/* Wide enough for the sum of all counters.  */
typedef unsigned __int128 wide_count;

struct trained_function
{
  const struct build *build;
  const struct cp_function *counts;
  uint32_t ident;
  wide_count total; /* Of its arc counters.  */
};

typedef struct sums
{
  struct builds *builds;
  struct cp_counts counts; /* Under the hash of each build's descriptor.  */
  GArray *trained; /* Of struct trained_function, in the order of builds and descriptors.  */
  wide_count total;
} sums_t;

struct sums *sums_new (const struct cp_profile *);
void sums_free (struct sums *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sums_t, sums_free)

/* A new array of the arc counts above zero, largest first.  */
GArray *sorted_arc_counts (const struct sums *);

/* How many of the first of SORTED counts it takes to reach PER_MILLION parts of TOTAL.  */
size_t working_set_size (const GArray *sorted, wide_count total, uint32_t per_million);

static inline uint64_t
narrow_count (wide_count count)
{
  return MIN (count, CP_COUNT_MAX);
}

#endif
