/* System calls on x86-64.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_SYSCALL_H
#define CP_ARCH_SYSCALL_H

#include <asm/prctl.h>

static inline long
cp_syscall6 (long number, long a, long b, long c, long d, long e, long f)
{
  register long r10 __asm__ ("r10") = d;
  register long r8 __asm__ ("r8") = e;
  register long r9 __asm__ ("r9") = f;
  __asm__ volatile ("syscall"
                    : "+a"(number)
                    : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                    : "rcx", "r11", "memory");
  return number;
}

/* The thread pointer is the kernel's to set.  These need no valid one.  */
#define CP_HAS_THREAD_POINTER(system_call)                                                         \
  ({                                                                                               \
    uintptr_t pointer = 1;                                                                         \
    system_call (arch_prctl, ARCH_GET_FS, &pointer);                                               \
    pointer != 0;                                                                                  \
  })
#define CP_SET_THREAD_POINTER(system_call, pointer)                                                \
  (*(pointer) = (uintptr_t)(pointer), system_call (arch_prctl, ARCH_SET_FS, pointer))

#endif
