/* Making an arena in one half of the module's room, and moving it into a side file.  The callers
   hold the arena's lock.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_COUNTING_ARENA_H
#define CP_COUNTING_ARENA_H

#include "abi/instance.h"

/* Divides the module's CP_ROOM_SECTION.  */
void cp_divide_room (struct cp_instance *, unsigned char *room, size_t size);

/* SIDE may be null, and the arena is in memory if it has no room.  This cannot fail.  */
void cp_make_arena (struct cp_instance *, struct cp_side *);

/* The same for a forked child whose functions may hold pointers into its parent's arena: every
   block, and the calling thread's shard, stay where they were.  */
void cp_inherit_arena (struct cp_instance *, struct cp_side *, struct cp_pool *scratch);

/* The addresses stay.  What other threads count meanwhile may be lost.  */
void cp_move_arena (struct cp_instance *, struct cp_side *);

/* For a module that is being unloaded.  SIDE, unless it is null, gets its space back.  */
void cp_unmap_arena (struct cp_instance *, struct cp_side *);

#endif
