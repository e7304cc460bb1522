/* Which parts of a side file are in use.  Any thread may call these, and none waits.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SIDE_SPACE_H
#define CP_SIDE_SPACE_H

#include "abi/instance.h"

struct cp_range cp_take_space (struct cp_space *, uint64_t size);

/* RANGE must hold zeros.  */
void cp_give_space (struct cp_space *, struct cp_range range);

#endif
