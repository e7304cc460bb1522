/* Making a file costs more than all else that a short forked child does.  So the children of a
   process that forks often leave theirs to one another, and that process removes them.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SPARE_H
#define CP_SPARE_H

#include "abi/instance.h"

/* Whether this process's children leave spare files.  */
static inline bool
cp_forks_often (const struct cp_process_image *image)
{
  return __atomic_load_n (&image->forks, __ATOMIC_RELAXED) >= 3;
}

/* Lets go of SIDE's file, whose counts the profile has, by removing it or leaving it spare.  */
void cp_retire_side (struct cp_process *, struct cp_side *, struct cp_pool *scratch);

/* Removes the file that was left spare, if any: the process goes on after all.  */
void cp_withdraw_spare (struct cp_side *);

#endif
