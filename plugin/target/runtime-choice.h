/* Which runtime the code being compiled counts for.  build.mk defines CP_HAS_HOSTED_RUNTIME and
   CP_BARE_BY_DEFAULT.  */
#ifndef COMPACTPROF_RUNTIME_CHOICE_H
#define COMPACTPROF_RUNTIME_CHOICE_H

#include "gcc-compat.h"

extern bool bare_runtime_chosen;

/* A macro, so that even at -O0 it drops the calls to files that are not built for this target.  */
#define HOSTED_RUNTIME_CHOSEN (CP_HAS_HOSTED_RUNTIME && !bare_runtime_chosen)

/* Null, or why the bare runtime cannot serve this target.  */
const char *bare_runtime_obstacle ();

/* Whether the target can add to a 64-bit word atomically without a library.  */
bool has_64_bit_atomics ();

/* For a unit whose command has no "update" argument.  Ask before overriding -fprofile-update.  */
bool updates_atomically_by_default ();

#endif
