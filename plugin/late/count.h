/* Turning markers into updates of a block of physical counters.  */
#ifndef COMPACTPROF_COUNT_H
#define COMPACTPROF_COUNT_H

#include "target/gcc-compat.h"

unsigned lower_markers (function *);

#endif
