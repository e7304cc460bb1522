/* From a firmware's words to logical counters.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FIRMWARE_COUNTS_H
#define TOOL_FIRMWARE_COUNTS_H

#include "firmware.h"

/* WORDS has those of all the objects, in their order.  Returns null, or what is wrong.  */
const char *firmware_counts (const struct firmware *, const uint64_t *words, struct cp_counts *);

#endif
