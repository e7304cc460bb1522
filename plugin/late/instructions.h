/* The asm statements that find a block and update its counters.  */
#ifndef COMPACTPROF_INSTRUCTIONS_H
#define COMPACTPROF_INSTRUCTIONS_H

#include "block.h"

/* Sets POINTER to the running thread's copy of BLOCK.  ENTRY, if not null, is done on the way.
   Code that is SELDOM run gets the shortest form.  */
gimple *build_lookup (const counter_block &block, tree pointer, const update *entry, bool seldom);

/* In a naked function POINTER is null, and each update has a lookup of its own.  */
gimple_seq build_update (const counter_block &block, tree pointer, const update &);

#endif
