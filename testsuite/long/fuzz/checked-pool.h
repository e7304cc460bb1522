#ifndef CHECKED_POOL_H
#define CHECKED_POOL_H

#include <stddef.h>

/* Pools abort once they have handed out more than this.  */
extern size_t pool_allowance;

/* A byte can stand for 8 counters, and vectors and tables leave copies behind as they grow.  */
static inline void
allow_memory_for (size_t input_size)
{
  pool_allowance = 16384 + 512 * input_size;
}

#endif
