#ifndef COMPACTPROF_TAIL_CALLS_H
#define COMPACTPROF_TAIL_CALLS_H

#include "target/gcc-compat.h"

/* Call before GCC's "profile" pass.  */
void prepare_mandatory_tail_calls ();

#endif
