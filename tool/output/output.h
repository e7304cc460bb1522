/* Replacing a profile that programs may be appending to.  SPDX-License-Identifier: GPL-3.0-or-later
 */
#ifndef TOOL_OUTPUT_H
#define TOOL_OUTPUT_H

#include "model/report.h"

/* Call before loading the inputs.  Writers of PATH then wait until the tool ends, so that no run
   falls between reading the file and replacing it.  */
bool output_claim (const char *path, GError **);

/* Replace the claimed profile, with its siblings and the side files of dead programs.  */
bool output_profile (struct cp_profile *, GError **);

/* Say what output_profile wrote.  REPORT holds whatever else the command has to tell in JSON.  */
void output_summary (const struct cp_profile *, json_object *report, size_t adjusted);

/* Replace the file at PATH, through any symbolic link.  */
void output_bytes (const char *path, const void *data, size_t size);

#endif
