/* Environment variables, which a program with gained rights ignores.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ENVIRONMENT_H
#define CP_ENVIRONMENT_H

#include "base/bytes.h"

/* Null if it is not set.  Its name and '=' come right before the value.  */
const char *cp_variable_named (struct cp_bytes name);

/* Null also if it is empty.  */
const char *cp_variable (const char *name);

/* The token that "compactprof run" leaves for programs without an environment, or 0.  */
uint64_t cp_run_token (void);

/* Null if unknown.  */
const char *cp_program_path (struct cp_pool *pool);

#endif
