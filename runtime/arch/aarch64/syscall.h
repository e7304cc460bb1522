/* System calls on AArch64.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_SYSCALL_H
#define CP_ARCH_SYSCALL_H

/* A system call clears all but the first 128 bits of the vectors, and leaves streaming mode.  The
   code that made a lookup expects neither.  */
long cp_syscall_keeping_vectors (long a, long b, long c, long d, long e, long f, long number);

static inline long
cp_syscall6 (long number, long a, long b, long c, long d, long e, long f)
{
  return cp_syscall_keeping_vectors (a, b, c, d, e, f, number);
}

#define CP_HAS_THREAD_POINTER(system_call) (cp_thread_pointer () != 0)
#define CP_SET_THREAD_POINTER(system_call, pointer)                                                \
  __asm__ volatile ("msr tpidr_el0, %0" : : "r"(pointer) : "memory")

#endif
