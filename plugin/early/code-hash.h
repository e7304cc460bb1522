/* A hash of the unit's statements.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef COMPACTPROF_CODE_HASH_H
#define COMPACTPROF_CODE_HASH_H

#include "target/gcc-compat.h"

/* Call before the first IPA pass.  */
void hash_unit_code ();

/* Never 0.  */
uint64_t unit_code_hash ();

#endif
