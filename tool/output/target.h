/* One .gcda file to write.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TARGET_H
#define TOOL_TARGET_H

#include "gcov/ledger.h"
#include "model/builds.h"

/* What to do about a .gcda file that holds counts which the profile lacks.  */
enum existing_counts
{
  EXISTING_REFUSE,
  EXISTING_ADD,
  EXISTING_REPLACE
};

struct target
{
  const struct build *build; /* Its name is the file's path.  */
  uint32_t stamp;
  bool fits_notes;           /* The .gcno file decided between builds or stamps.  */
  struct ledger_entry entry; /* Of the file that is there.  */
  bool was_edited;           /* The inputs had runs of other code for it.  */
  bool must_stay;            /* The file is known to hold runs that the inputs lack.  */
  bool may_go;               /* It is known to hold an earlier state of the same runs.  */

  bool skipped; /* For the caller to set.  */
  bool missing, created, written;
  char *staged; /* The replacement, if the file needs one.  */
  size_t adjusted;
  char *problem;
  bool would_lose_counts;
};

/* Choose among the builds from NEWEST on, and among their stamps.  */
struct target target_choose (const struct build *newest);

/* Make the new CONTENTS of a file that now holds OLD, or set the target's problem.  */
void target_compose (struct target *, enum existing_counts, struct cp_bytes old,
                     GByteArray *contents);

/* Set the problem from errno.  */
void target_fail (struct target *, const char *action);

#endif
