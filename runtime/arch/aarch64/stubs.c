/* The runtime's entry points for sequences.h.  They preserve every register that the sequences do
   not; the runtime itself uses no vector register.  SPDX-License-Identifier: MIT-0  */
#include "runtime.h"

/* Calls FUNCTION with what SETUP puts in registers from the caller's stack, at [sp, 160] on.  */
// clang-format off
#define CP_STUB(name, setup, function, finish)                                                     \
  ".globl " CP_PREFIX name "\n"                                                                    \
  ".hidden " CP_PREFIX name "\n"                                                                   \
  ".type " CP_PREFIX name ", %function\n"                                                          \
  CP_PREFIX name ":\n"                                                                             \
  "hint 34\n"                                                                                      \
  "stp x29, x30, [sp, -160]!; mov x29, sp\n"                                                       \
  "stp x0, x1, [sp, 16]; stp x2, x3, [sp, 32]; stp x4, x5, [sp, 48]; stp x6, x7, [sp, 64]\n"       \
  "stp x8, x9, [sp, 80]; stp x10, x11, [sp, 96]; stp x12, x13, [sp, 112]\n"                        \
  "stp x14, x15, [sp, 128]; str x18, [sp, 144]\n"                                                  \
  setup "\n"                                                                                       \
  "bl " function "\n"                                                                              \
  finish "\n"                                                                                      \
  "ldp x0, x1, [sp, 16]; ldp x2, x3, [sp, 32]; ldp x4, x5, [sp, 48]; ldp x6, x7, [sp, 64]\n"       \
  "ldp x8, x9, [sp, 80]; ldp x10, x11, [sp, 96]; ldp x12, x13, [sp, 112]\n"                        \
  "ldp x14, x15, [sp, 128]; ldr x18, [sp, 144]\n"                                                  \
  "ldp x29, x30, [sp], 160\n"                                                                      \
  "ret\n"                                                                                          \
  ".size " CP_PREFIX name ", . - " CP_PREFIX name "\n"

#define CP_DATA_AND_BLOCK "ldp x1, x0, [sp, 160]"
#define CP_THREE_ARGUMENTS "ldp x0, x1, [sp, 160]; ldr x2, [sp, 176]"
#define CP_GIVE_BLOCK "str x0, [sp, 160]"

__asm__ (".pushsection .text\n"
         ".p2align 2\n"
         CP_STUB ("lookup", CP_DATA_AND_BLOCK, "cp_find_block", CP_GIVE_BLOCK)
         CP_STUB ("enter", CP_DATA_AND_BLOCK, "cp_enter_function", CP_GIVE_BLOCK)
         CP_STUB ("first", CP_DATA_AND_BLOCK, "cp_first_run", "")
         CP_STUB ("value", CP_THREE_ARGUMENTS, "cp_count_value", "")
         CP_STUB ("target", CP_THREE_ARGUMENTS, "cp_count_target", "")
         ".popsection");
// clang-format on

void cp_enter_resolver (void) CP_EXPORT ("resolver");

/* In a static binary, ifunc resolvers run before libc sets the thread pointer.  */
void
cp_enter_resolver (void)
{
  static uintptr_t stand_in[16];
  if (!cp_thread_pointer ())
    __asm__ volatile("msr tpidr_el0, %0" : : "r"(stand_in) : "memory");
}
