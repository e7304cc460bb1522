/* The profile that the tool is about to replace.  It may be an input too, and programs may be
   adding to it.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CLAIM_H
#define TOOL_CLAIM_H

#include "model/model.h"

/* Call before loading the inputs.  Writers of PATH then wait until the tool ends, so that no run
   falls between reading the file and replacing it.  */
bool claim_profile (const char *path, GError **);

/* Whether the side file of LIVE_ID, beside PROFILE, stays with the claimed profile.  The loader
   then leaves its counts out.  */
bool claim_keeps_side_file (const char *profile, uint64_t live_id);

/* Give the replacement the id of the claimed profile, and the receipts of its side files.  */
void claim_prepare (struct cp_profile *replacement);

/* Once it is replaced, delete its siblings and the side files of dead programs.  */
bool claim_delete_companions (GError **);

/* Give up the claim, whether it succeeded or not, with every lock on a profile.  */
void claim_release (void);

#endif
