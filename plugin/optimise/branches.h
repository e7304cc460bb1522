/* Counting short branches without branching.  */
#ifndef COMPACTPROF_BRANCHES_H
#define COMPACTPROF_BRANCHES_H

#include "target/gcc-compat.h"

unsigned count_branches_by_condition (function *);

#endif
