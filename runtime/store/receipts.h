/* What a profile knows of side files.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_STORE_RECEIPTS_H
#define CP_STORE_RECEIPTS_H

#include "format/profile.h"

/* Drops the receipts of side files that are no longer beside PATH, and counts as missing those
   that were still open.  */
void cp_drop_spent_receipts (struct cp_profile *, const char *path);

/* Whether the side file of LIVE_ID is beside PATH.  */
bool cp_seat_is_held (struct cp_pool *, const char *path, uint64_t live_id);

/* As cp_profile_sequence, for the profile at PATH, which it reads with plain calls.  If it cannot,
   the result is 0 and, unless there is no such file, the pool is marked as failed.  */
uint64_t cp_stored_sequence (struct cp_pool *, const char *path, uint64_t live_id, uint64_t part);

#endif
