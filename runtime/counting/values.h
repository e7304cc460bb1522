/* Top-value and indirect-call tables.  A table may be shared by threads, and a signal handler may
   come at any point.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_VALUES_H
#define CP_VALUES_H

#include "abi/instance.h"

/* Counts what instrumented code did not find in a value's home entry.  */
void cp_count_in_site (struct cp_instance *, struct cp_site *, uint64_t value, uint64_t amount,
                       bool is_target);

/* Another library may be loaded at these addresses, or just has been.  The counts stay.  */
void cp_forget_targets (struct cp_instance *, uintptr_t start, uintptr_t end, bool still_loaded);

/* Sets the counts of a site back to zero.  */
void cp_clear_site (struct cp_site *);

#endif
