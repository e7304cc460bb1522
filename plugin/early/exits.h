#ifndef COMPACTPROF_EXITS_H
#define COMPACTPROF_EXITS_H

#include "target/gcc-compat.h"

/* Call before GCC's "profile" pass.  */
void add_missing_exits ();

#endif
