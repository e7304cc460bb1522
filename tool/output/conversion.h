/* Writing a profile as .gcda files: all of them, or none.  SPDX-License-Identifier:
 * GPL-3.0-or-later  */
#ifndef TOOL_CONVERSION_H
#define TOOL_CONVERSION_H

#include "model/model.h"

/* What to do about a .gcda file that holds counts which the profile lacks.  */
enum existing_counts
{
  EXISTING_REFUSE,
  EXISTING_ADD,
  EXISTING_REPLACE
};

/* Prints its one line to SUMMARY, and returns an exit status.  */
int convert_profile (const struct cp_profile *, enum existing_counts, bool dry_run, FILE *summary);

#endif
