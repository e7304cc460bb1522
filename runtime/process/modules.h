/* The list of the process's instrumented modules.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_MODULES_H
#define CP_MODULES_H

#include "abi/instance.h"

/* Null if memory ran out.  */
struct cp_process *cp_make_process (const struct cp_survey *);
void cp_unmap_process (struct cp_process *);

/* The callers hold the process's lock.  */
void cp_join_process (struct cp_process *, struct cp_instance *);
void cp_leave_process (struct cp_instance *);

#endif
