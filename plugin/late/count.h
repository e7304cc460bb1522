/* Turning markers into updates of a block of physical counters.  */
#ifndef COMPACTPROF_COUNT_H
#define COMPACTPROF_COUNT_H

#include "target/gcc-compat.h"

unsigned lower_markers (function *);

/* Whether what comes after STATEMENT may run less or more often than what comes before.  */
bool separates_counts (gimple *statement);

#endif
