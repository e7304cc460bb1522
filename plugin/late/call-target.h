/* The profile id in front of a function that can be called indirectly.  */
#ifndef COMPACTPROF_CALL_TARGET_H
#define COMPACTPROF_CALL_TARGET_H

#include "target/gcc-compat.h"

void emit_profile_id (function *);

#endif
