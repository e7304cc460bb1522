/* Counting for the bare runtime, in ordinary GIMPLE.  */
#ifndef COMPACTPROF_BARE_COUNT_H
#define COMPACTPROF_BARE_COUNT_H

#include "block.h"

/* Replaces the statements of UPDATES, which are all of cfun's.  Returns TODO flags.  */
unsigned lower_for_bare_runtime (const std::vector<update> &updates);

#endif
