/* What a profile's receipts say of its side files.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_RECEIPTS_H
#define TOOL_RECEIPTS_H

#include "model/model.h"

/* A new profile with the id and receipts that the file at PATH has now, and no runs.  */
struct cp_profile *read_receipts (const char *path);

/* Whether the file at SIDE_PATH is that of LIVE_ID.  Seats are used again.  */
bool seat_holds (const char *side_path, uint64_t live_id);

/* How many side files the profile at PATH awaits, going by RECEIPTS that were read from it, which
   are not beside it.  */
uint64_t count_missing_side_files (const char *path, const struct cp_table *receipts);

#endif
