/* Memory for one job, which is there even if the program has taken all the rest.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_SCRATCH_H
#define CP_SCRATCH_H

#include "abi/instance.h"

/* The caller holds the process's lock.  */
struct cp_pool cp_borrow_scratch (struct cp_process *);
void cp_return_scratch (struct cp_process *, struct cp_pool *);

#endif
