/* Getting ready for a process to lose its rights.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SANDBOX_H
#define CP_SANDBOX_H

#include "life.h"

/* EVENT is CP_BEFORE_LOSING_ACCESS, or one that confines.  */
void cp_enter_sandbox (struct cp_job *, enum cp_event event);

#endif
