/* Decoding only the counts that a command needs.  Those of thousands of labels take some forty
   times as much memory decoded as in the file.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_DECODING_H
#define TOOL_DECODING_H

#include "model.h"

/* Asked once for each function of each unit.  */
typedef bool function_chooser (const struct cp_descriptor *, uint64_t signature, uint32_t index,
                               const struct cp_function_shape *, void *data);

/* Leave PROFILE's groups with the counts of the chosen functions, decoded, and no others.  A null
   CHOOSE takes all.  If IGNORES_LABELS, a group's counts may go to another of the same module and
   program.  */
bool decode_counts (struct cp_profile *, function_chooser *choose, void *data, bool ignores_labels,
                    GError **);

#endif
