/* Two profiles side by side.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_COMPARISON_H
#define TOOL_COMPARISON_H

#include "model/sums.h"

typedef struct comparison
{
  struct cp_profile *profiles[2];
  struct sums *sums[2];
} comparison_t;

/* Load the command's two arguments.  Units that the two have in different builds cannot be
   compared: warn of them, and list them in REPORT.  NAMES_OF says whose functions will be named. */
struct comparison compare_arguments (json_object *report, const bool names_of[2]);
void comparison_clear (struct comparison *);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (comparison_t, comparison_clear)

/* The counts that SUMS have for function INDEX of BUILD, which may be the other profile's.  */
const struct cp_function *counterpart (const struct sums *sums, const struct build *build,
                                       uint32_t index);

#endif
