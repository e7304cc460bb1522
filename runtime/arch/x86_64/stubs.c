/* SPDX-License-Identifier: MIT-0  */
#include "stubs.h"

// clang-format off
#define CP_PUSH(reg) "push %" reg "; .cfi_adjust_cfa_offset 8\n"
#define CP_POP(reg) "pop %" reg "; .cfi_adjust_cfa_offset -8\n"

/* Calls FUNCTION between SETUP and FINISH, which find the stack as it was at 8(%rbp).  */
#define CP_CALL_SAVING(setup, function, finish)                                                    \
  CP_PUSH ("rbp") ".cfi_rel_offset %rbp, 0\n"                                                      \
  "mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"                                                   \
  "push %rax; push %rcx; push %rdx; push %rsi; push %rdi\n"                                        \
  "push %r8; push %r9; push %r10; push %r11\n"                                                     \
  "and $-16, %rsp\n"                                                                               \
  setup "\n"                                                                                       \
  "call " CP_PREFIX function "\n"                                                                  \
  finish "\n"                                                                                      \
  "lea -72(%rbp), %rsp\n"                                                                          \
  "pop %r11; pop %r10; pop %r9; pop %r8\n"                                                         \
  "pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %rax\n"                                             \
  "pop %rbp; .cfi_def_cfa_register %rsp; .cfi_adjust_cfa_offset -8; .cfi_restore %rbp\n"

/* A module without a word in static TLS comes here for every lookup, so that case is done first,
   with two more registers.  */
#define CP_LOOKUP_STUB(reg, one, one32, two)                                                       \
  CP_ASSEMBLY_FUNCTION ("lookup_" reg,                                                             \
    "cmpb $0, " CP_PREFIX "self+8(%rip); je 2f\n"                                                  \
    CP_PUSH (one) CP_PUSH (two)                                                                    \
    "mov " CP_PREFIX "self+16(%rip), %" one "; test %" one ", %" one "; jz 4f\n"                   \
    "cmpq $0, (%" one "); je 1f\n"                                                                 \
    "cmpb $0, " CP_EXPANDED_STRING (CP_CANARY_DUMPED) "(%" one "); jne 1f\n"                       \
    "4: mov %fs:0, %" two "; mov %" two ", %" one "\n"                                             \
    "shr $" CP_EXPANDED_STRING (CP_HINT_SHIFT) ", %" one32 "\n"                                    \
    "and $" CP_EXPANDED_STRING (CP_HINTS) " - 1, %" one32 "\n"                                     \
    "lea " CP_PREFIX "hints(%rip), %" two "; mov (%" two ",%" one ",8), %" one "\n"                \
    "test %" one ", %" one "; jz 1f\n"                                                             \
    "mov %fs:0, %" two "; cmp %" two ", 8(%" one "); jne 1f\n"                                     \
    "mov %" reg ", %" two "; and $-2, %" two "; movslq (%" two "), %" two "\n"                     \
    "test $1, %" reg "; jz 3f; add $7, %" two "\n"                                                 \
    "3: mov (%" reg ",%" two "), %" two "\n"                                                       \
    "test %" two ", %" two "; js 1f\n" /* Another thread has just armed an atomic block.  */       \
    "add 24(%" one "), %" two "; jnc 1f\n"                                                         \
    "mov %" two ", %" reg "\n"                                                                     \
    ".cfi_remember_state\n" CP_POP (two) CP_POP (one) "ret; .cfi_restore_state\n"                  \
    "1:" CP_POP (two) CP_POP (one)                                                                 \
    "2:" CP_PUSH (reg) "call " CP_PREFIX "lookup\n" CP_POP (reg) "ret")

#define CP_USUAL_LOOKUP_STUB(reg) CP_LOOKUP_STUB (reg, "rax", "eax", "rdx")

#define CP_SITE_STUB(name, function)                                                               \
  CP_ASSEMBLY_FUNCTION (name,                                                                      \
    "lea -24(%rsp), %rsp; .cfi_adjust_cfa_offset 24\n"                                             \
    CP_CALL_SAVING ("mov 24(%rbp), %rdi; mov 16(%rbp), %rsi; mov 8(%rbp), %rdx", function, "")     \
    "lea 24(%rsp), %rsp; .cfi_adjust_cfa_offset -24\n"                                             \
    "ret")                                                                                         \
  CP_ASSEMBLY_FUNCTION (name "_once",                                                              \
    "mov %rax, -24(%rsp); mov %rdx, -32(%rsp); mov -8(%rsp), %rax\n"                               \
    "imul $" CP_EXPANDED_STRING (CP_HASH_FACTOR) ", -16(%rsp), %edx\n"                             \
    "shr $" CP_EXPANDED_STRING (CP_HASH_SHIFT) ", %edx\n"                                          \
    "and 16(%rax), %edx; add (%rax), %rdx; add %rax, %rdx\n"                                       \
    "mov -16(%rsp), %rax; cmp %rax, (%rdx); mov -24(%rsp), %rax; jne 1f\n"                         \
    "incq 8(%rdx); mov -32(%rsp), %rdx; ret\n"                                                     \
    "1: mov -32(%rsp), %rdx; movq $1, -24(%rsp); jmp " CP_PREFIX name)

__asm__ (".pushsection .text\n"
         CP_ASSEMBLY_FUNCTION ("lookup",
           CP_CALL_SAVING ("mov 16(%rbp), %rdi", "find_block", "mov %rax, 16(%rbp)") "ret")
         CP_LOOKUP_STUB ("rax", "rcx", "ecx", "rsi") CP_LOOKUP_STUB ("rdx", "rcx", "ecx", "rsi")
         CP_USUAL_LOOKUP_STUB ("rbx") CP_USUAL_LOOKUP_STUB ("rcx") CP_USUAL_LOOKUP_STUB ("rsi")
         CP_USUAL_LOOKUP_STUB ("rdi") CP_USUAL_LOOKUP_STUB ("rbp") CP_USUAL_LOOKUP_STUB ("r8")
         CP_USUAL_LOOKUP_STUB ("r9") CP_USUAL_LOOKUP_STUB ("r10") CP_USUAL_LOOKUP_STUB ("r11")
         CP_USUAL_LOOKUP_STUB ("r12") CP_USUAL_LOOKUP_STUB ("r13") CP_USUAL_LOOKUP_STUB ("r14")
         CP_USUAL_LOOKUP_STUB ("r15")
         CP_SITE_STUB ("value", "count_value")
         CP_SITE_STUB ("target", "count_target")
         ".popsection");
// clang-format on

_Static_assert (offsetof (struct cp_shard, word) == 24, "the lookup reads it");
