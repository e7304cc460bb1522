/* Sets of labels, which go by their numbers.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LABEL_SET_H
#define TOOL_LABEL_SET_H

#include <glib.h>
#include <stdint.h>

/* Rising 32-bit numbers, or null for the empty set.  Neighbouring lines mostly share one.  */
typedef GBytes label_set;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (label_set, g_bytes_unref)

/* A new set of the numbers below COUNT whose FLAGS are set.  */
label_set *label_set_of_flags (const bool *flags, size_t count);

const uint32_t *label_set_members (label_set *, size_t *count);

/* Replace *SET by its union with MORE.  */
void label_set_add (label_set **set, label_set *more);

#endif
