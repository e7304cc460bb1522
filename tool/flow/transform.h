/* Making a profile from another's summed counts.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TRANSFORM_H
#define TOOL_TRANSFORM_H

#include "gcov/notes.h"
#include "model/builds.h"

/* Changes COUNTS, which hold BUILD's sums and nothing else.  */
typedef void build_editor (const struct build *build, struct cp_counts *counts, void *data);

/* Add to TO the edited counts of BUILDS, which were made from FROM, and FROM's summaries times
   FACTOR.  A label survives only if all runs have it.  */
void add_transformed (struct cp_profile *to, const struct cp_profile *from,
                      const struct builds *builds, long double factor, build_editor *edit,
                      void *data);

/* Add FROM to TO times FACTOR, with counts that GCC accepts.  Return how many functions had to be
   repaired first.  */
size_t add_scaled (struct cp_profile *to, const struct cp_profile *from, long double factor);

/* FACTOR as a weight, or 0 if it is not whole.  */
uint64_t whole_weight (long double factor);

/* The graphs of a build that has no flows of its own, if there is a .gcno file.  */
struct notes *read_notes_if_needed (const struct build *);

static inline bool
has_flows (const struct build *build)
{
  return cp_reader_left (&build->descriptor.flows) > 0;
}

#endif
