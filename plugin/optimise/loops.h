/* Counting loops without calls in registers.  */
#ifndef COMPACTPROF_LOOPS_H
#define COMPACTPROF_LOOPS_H

#include "target/gcc-compat.h"

unsigned count_loops_in_registers (function *);

#endif
