/* The runtime's only way to the kernel.  A failure is a negated error number, so the program's
   errno is never touched.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SYSTEM_H
#define CP_SYSTEM_H

#include "syscall.h"
#include <asm/unistd.h>
#include <stdbool.h>

#define CP_SYSCALL_ARGUMENTS(name, a, b, c, d, e, f, ...)                                          \
  cp_syscall6 (__NR_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* CP_SYSCALL (close, fd).  Missing arguments are zero.  */
#define CP_SYSCALL(...) CP_SYSCALL_ARGUMENTS (__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

static inline bool
cp_failed (long result)
{
  return (unsigned long)result > -4096ul;
}

#endif
