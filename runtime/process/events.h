/* What the program does to its process, as instrumented code and libc's handlers report it.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_EVENTS_H
#define CP_EVENTS_H

#include "abi/instance.h"

void cp_event (int event) CP_EXPORT ("event");

/* For pthread_atfork.  */
void cp_before_any_fork (void);
void cp_after_any_fork_in_child (void);

/* What compactprof.h calls.  */
void __compactprof_label (const char *) __attribute__ ((externally_visible, used));

#endif
