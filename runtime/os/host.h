/* What the kernel knows of the process and its machine.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_OS_HOST_H
#define CP_OS_HOST_H

#include "base/pool.h"

/* Since 1970.  */
uint64_t cp_nanoseconds_now (void);

/* Null if unknown.  */
const char *cp_working_directory (struct cp_pool *);
const char *cp_executable_path (struct cp_pool *);
const char *cp_host_name (struct cp_pool *);

/* Whether the program has gained rights by being executed.  */
bool cp_has_gained_rights (void);

/* Whether files of this size are within the process's limit.  */
bool cp_may_have_file_size (uint64_t size);

/* The soft RLIMIT_LOCKS, or 0.  */
uint64_t cp_limit_on_locks (void);

void cp_exit_now (int status);

#endif
