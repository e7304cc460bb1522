/* Replacing a profile that programs may be appending to.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_OUTPUT_H
#define TOOL_OUTPUT_H

#include "model/report.h"
#include <sys/stat.h>

/* Call before loading the inputs.  Writers of PATH then wait until the tool ends, so that no run
   falls between reading the file and replacing it.  */
void output_claim (const char *path);

/* Replace the claimed profile, with its siblings and the side files of dead programs.  */
void output_profile (struct cp_profile *);

/* Say what output_profile wrote.  REPORT holds whatever else the command has to tell in JSON.  */
void output_summary (const struct cp_profile *, json_object *report, size_t adjusted);

/* Replace the file at PATH, through any symbolic link.  */
void output_bytes (const char *path, const void *data, size_t size);

/* Whether the side file of LIVE_ID, beside PROFILE, will still be the output's afterwards.  Then
   the caller leaves its counts out, and the output gets its RECEIPT.  */
bool output_keeps_side_file (const char *profile, uint64_t live_id, uint64_t receipt);

/* fstat at a moment when no append is half done.  */
bool stat_between_appends (int fd, struct stat *);

#endif
