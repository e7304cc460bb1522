/* Keeping markers from causing warnings.  */
#ifndef COMPACTPROF_WARNINGS_H
#define COMPACTPROF_WARNINGS_H

#include "target/gcc-compat.h"

void silence_optimiser_warnings (function *);

#endif
