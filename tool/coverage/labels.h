/* Labels by number, and a unit's counts by label.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LABELS_H
#define TOOL_LABELS_H

#include "block-counts.h"
#include "label-set.h"
#include "units.h"

/* Number 0 stands for the runs without a label, whether or not there are any.  */
constexpr int NO_LABEL = 0;

typedef struct labels
{
  GPtrArray *names; /* Sorted.  They point into the profile.  */
  GHashTable *numbers;
} labels_t;

struct labels *labels_new (const struct cp_profile *);
void labels_free (struct labels *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (labels_t, labels_free)

uint32_t label_of_group (const struct labels *, const struct cp_group *);

struct labelled_part
{
  uint64_t label;
  const struct cp_function *function;
};

/* A new array of struct labelled_part, by label.  */
GArray *parts_by_label (const struct labels *, const struct build *);

/* A new array of the labels that ran each block of an open unit, for the functions whose counts
   have been decoded.  WITH_OTHER_BUILDS, a label that has run only other builds of the unit gets
   all the blocks of the functions that it ran there.  */
GPtrArray *labels_of_blocks (const struct labels *, const struct unit *, bool with_other_builds);

#endif
