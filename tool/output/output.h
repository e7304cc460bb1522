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

/* Let the writers go on before the tool ends.  */
void output_release (void);

/* Replace the file at PATH, through any symbolic link.  */
bool output_bytes (const char *path, const void *data, size_t size, GError **);

#endif
