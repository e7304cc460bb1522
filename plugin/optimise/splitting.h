/* Letting the first part of a function be inlined without the rest, as in a plain build.  */
#ifndef COMPACTPROF_SPLITTING_H
#define COMPACTPROF_SPLITTING_H

#include "target/gcc-compat.h"

/* Once the unit's markers are in place, and before GCC measures its functions.  */
void split_functions ();

#endif
