/* Reading counters from a debugger's copy of a target's RAM, whose address need not be known.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_CAPTURE_MEMORY_H
#define TOOL_CAPTURE_MEMORY_H

#include "firmware.h"

/* Whether IMAGE holds the data of some program that was built for the bare runtime.  */
bool is_memory_image (struct cp_bytes image);

/* False if IMAGE is not of FIRMWARE.  Otherwise fills WORDS, or sets *PROBLEM to a new string.  */
bool read_memory_image (const struct firmware *firmware, struct cp_bytes image, uint64_t *words,
                        char **problem);

#endif
