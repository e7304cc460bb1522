/* The module that this copy of the runtime is part of.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SELF_H
#define CP_SELF_H

#include "abi/instance.h"

extern struct cp_instance cp_self CP_EXPORT ("self");

/* The same, once it knows its sections.  This needs no relocation to have been done.  */
struct cp_instance *cp_own_instance (void);

#endif
