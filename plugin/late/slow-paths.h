/* Moving what a failed lookup does out of the way, where GCC does not optimise.  */
#ifndef COMPACTPROF_SLOW_PATHS_H
#define COMPACTPROF_SLOW_PATHS_H

#include "target/gcc-compat.h"

/* If TEST fails, SLOW is to run, with the same operands.  */
void add_slow_path (const gasm *test, const std::string &slow);

/* Once the function's instructions are in their last order, and before GCC describes its frames. */
void place_slow_paths (function *);

#endif
