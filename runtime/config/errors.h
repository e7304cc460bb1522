/* The one line that the runtime prints when it fails.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ERRORS_H
#define CP_ERRORS_H

#include "abi/instance.h"

/* REMEDY may be null.  The caller holds the process's lock.  */
void cp_report (const struct cp_instance *, struct cp_pool *, const char *action, const char *path,
                int error, const char *remedy);

/* For GCOV_EXIT_AT_ERROR, once the lock has been released.  */
void cp_exit_if_asked (struct cp_process *);

#endif
