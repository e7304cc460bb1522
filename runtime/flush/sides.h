/* Which side file an arena is in.  The callers hold the process's lock.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SIDES_H
#define CP_SIDES_H

#include "abi/instance.h"
#include "store/store.h"

struct cp_store_module cp_store_module_of (const struct cp_instance *);

/* The side file of the module's profile, which then describes the module.  Null if there can be
   none: the module then counts in memory, and says nothing until it fails to write.  */
struct cp_side *cp_find_side (struct cp_instance *, struct cp_pool *scratch);

/* Shows readers the arena if it has been put in SIDE, and else removes the file if it is empty.  */
void cp_enter_side (struct cp_instance *, struct cp_side *, struct cp_pool *scratch);

/* Hides the arena, whose counts the profile now has.  The last one out closes the file.  */
void cp_leave_side (struct cp_instance *, bool may_remove, struct cp_pool *scratch);

#endif
