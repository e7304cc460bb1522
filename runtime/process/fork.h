/* Starting work, and noticing first whether this is a new child.  SPDX-License-Identifier: MIT-0 */
#ifndef CP_FORK_H
#define CP_FORK_H

#include "life.h"

void cp_begin_job (struct cp_job *, struct cp_process *);
void cp_end_job (struct cp_job *);

/* Does only what every job begins with.  */
void cp_catch_up (struct cp_process *);

/* For a process that may be a child although the kernel has wiped nothing.  It has one thread.  */
void cp_wipe_if_forked (struct cp_process *);

/* Whether this process is another than the one whose counts these are, as a vfork child is.  */
bool cp_is_borrowing (const struct cp_process *);

#endif
