/* Writing a profile as .gcda files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CONVERSION_H
#define TOOL_CONVERSION_H

#include "gcov/destination.h"
#include "target.h"

typedef struct conversion
{
  /* Set these between planning and writing.  */
  enum existing_counts existing;
  bool dry_run;
  bool keeps_ledgers;
  bool has_unkept_runs, is_provisional; /* As in struct ledger_entry, but of the profile.  */
  bool has_only_kept_runs;
  uint64_t time, batch; /* For the ledgers; the second is their "written".  */

  struct builds *builds;
  GArray *targets; /* Of struct target, by path.  */
} conversion_t;

/* The result points into PROFILE.  EDITED is a set of paths, or null.  */
struct conversion *conversion_plan (const struct cp_profile *profile, const struct placement *,
                                    GHashTable *edited);
void conversion_free (struct conversion *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (conversion_t, conversion_free)

/* A new set: the directories of the targets that are not skipped.  */
GHashTable *conversion_directories (const struct conversion *);

/* Write the targets that are neither skipped nor written, with their directories locked in LEDGERS.
   One that has a problem costs only itself.  Returns false, having written nothing, if any would
   lose counts, or if a signal that staging_begin holds back has come in time.  */
bool conversion_write (struct conversion *, struct ledgers *ledgers);

#endif
