/* Replacing GCC's counters and descriptors by markers and table entries.  */
#ifndef COMPACTPROF_UNIT_H
#define COMPACTPROF_UNIT_H

#include "target/gcc-compat.h"

struct counting_options
{
  bool atomic = false;
  bool fibers = true; /* A call may return on another thread.  */
};

void take_over_unit (counting_options);

#endif
