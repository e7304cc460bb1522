/* Where a function must find its block of counters.  */
#ifndef COMPACTPROF_LOOKUPS_H
#define COMPACTPROF_LOOKUPS_H

#include "instructions.h"

/* Inserts the lookups that the markers of cfun need.  */
void insert_lookups (const counter_block &, block_code *);

#endif
