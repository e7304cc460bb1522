/* Profile ids of the functions that can be called indirectly.  */
#ifndef COMPACTPROF_CALL_TARGET_H
#define COMPACTPROF_CALL_TARGET_H

#include "target/gcc-compat.h"

void set_profile_id (tree function_decl, uint32_t id);

/* Zero if there is none.  */
uint32_t profile_id (tree function_decl);

#endif
