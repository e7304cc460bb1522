/* The runtime's entry points for sequences.h.  They preserve every register but the flags; the
   runtime itself uses no vector register.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"
#include <asm/prctl.h>

/* Calls FUNCTION with what SETUP puts in registers from the caller's stack, at 16(%rbp) on.  */
// clang-format off
#define CP_STUB(name, setup, function, finish, popped)                                             \
  ".globl " CP_PREFIX name "\n"                                                                    \
  ".hidden " CP_PREFIX name "\n"                                                                   \
  ".type " CP_PREFIX name ", @function\n"                                                          \
  CP_PREFIX name ":\n"                                                                             \
  "push %rbp; mov %rsp, %rbp\n"                                                                    \
  "push %rax; push %rcx; push %rdx; push %rsi; push %rdi\n"                                        \
  "push %r8; push %r9; push %r10; push %r11\n"                                                     \
  "and $-16, %rsp\n"                                                                               \
  setup "\n"                                                                                       \
  "call " function "\n"                                                                            \
  finish "\n"                                                                                      \
  "lea -72(%rbp), %rsp\n"                                                                          \
  "pop %r11; pop %r10; pop %r9; pop %r8\n"                                                         \
  "pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %rax; pop %rbp\n"                                   \
  "ret " popped "\n"                                                                               \
  ".size " CP_PREFIX name ", . - " CP_PREFIX name "\n"

#define CP_DATA_AND_BLOCK                                                                          \
  "mov 8(%rbp), %rax; movslq 1(%rax), %rdi; lea 1(%rax,%rdi), %rdi; mov 16(%rbp), %rsi"
#define CP_THREE_ARGUMENTS "mov 16(%rbp), %rdi; mov 24(%rbp), %rsi; mov 32(%rbp), %rdx"
#define CP_GIVE_BLOCK "mov %rax, 16(%rbp)"

__asm__ (".pushsection .text\n"
         CP_STUB ("lookup", CP_DATA_AND_BLOCK, "cp_find_block", CP_GIVE_BLOCK, "")
         CP_STUB ("enter", CP_DATA_AND_BLOCK, "cp_enter_function", CP_GIVE_BLOCK, "")
         CP_STUB ("first", CP_DATA_AND_BLOCK, "cp_first_run", "", "")
         CP_STUB ("value", CP_THREE_ARGUMENTS, "cp_count_value", "", "$24")
         CP_STUB ("target", CP_THREE_ARGUMENTS, "cp_count_target", "", "$24")
         ".popsection");
// clang-format on

void cp_enter_resolver (void) CP_EXPORT ("resolver");

/* In a static binary, ifunc resolvers run before libc sets the thread pointer.  */
void
cp_enter_resolver (void)
{
  static uintptr_t stand_in[16];
  uintptr_t current = 1;
  if (cp_self.started || CP_SYSCALL (arch_prctl, ARCH_GET_FS, &current) != 0 || current)
    return;
  stand_in[0] = (uintptr_t)stand_in;
  CP_SYSCALL (arch_prctl, ARCH_SET_FS, stand_in);
}
