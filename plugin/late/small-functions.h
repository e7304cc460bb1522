/* Keeping a small function within one cache line.  */
#ifndef COMPACTPROF_SMALL_FUNCTIONS_H
#define COMPACTPROF_SMALL_FUNCTIONS_H

#include "target/gcc-compat.h"

void align_if_small (function *);

#endif
