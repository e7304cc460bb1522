/* Following a profile as it grows, to learn which .gcda files its runs are for without decoding
   their counts.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_ARRIVALS_H
#define TOOL_ARRIVALS_H

#include "model/model.h"

struct arrivals *arrivals_new (const char *profile);
void arrivals_free (struct arrivals *);

/* A new profile with an empty run for each module and place that is new since arrivals_forget; or
   null if none is.  */
struct cp_profile *arrivals_take (struct arrivals *);
void arrivals_forget (struct arrivals *);

#endif
