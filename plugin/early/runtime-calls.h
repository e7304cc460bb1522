/* Declarations and small functions through which compiled code calls the runtime.  */
#ifndef COMPACTPROF_RUNTIME_CALLS_H
#define COMPACTPROF_RUNTIME_CALLS_H

#include "target/gcc-compat.h"

/* A function of the runtime, which returns nothing.  ARGUMENT_TYPE is null if it takes nothing.  */
tree runtime_function (const char *name, tree argument_type);

/* With -flto the linker chooses archive members before it has seen the runtime, and would take
   libgcov's lock.  This puts weak definitions where it does see them.  */
void define_libgcov_stand_ins ();

#endif
