#ifndef CHECKED_POOL_H
#define CHECKED_POOL_H

#include <stddef.h>

/* Pools abort once they have handed out more than this.  */
extern size_t pool_allowance;

#endif
