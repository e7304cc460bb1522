/* The instructions that the plugin puts into x86-64 code, as GCC asm templates.  The plugin fills
   in each <name>.  Cold parts go in a subsection and call stubs.h, which preserves all registers;
   their last argument is a rel32 in the instruction after the call.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_SEQUENCES_H
#define CP_ARCH_SEQUENCES_H

#include "abi/abi.h"

#define CP_TARGET_SUPPORTED (TARGET_64BIT && TARGET_LP64)
#define CP_SCRATCH_REGISTERS(op) ((op) == MARK_TOP || (op) == MARK_CALL)
#define CP_LOOKUP_SCRATCH_REGISTERS 1
#define CP_NEEDS_ADDRESS_IN_REGISTER false
#define CP_AMOUNT_CONSTRAINT (ASSEMBLER_DIALECT == ASM_INTEL ? "r" : "er")
#define CP_MODIFIER_64 "%q"
#define CP_MODIFIER_32 "%k"
#define CP_MODIFIER_AMOUNT "%"
/* The assembler would turn 0x90 into longer no-operations.  */
#define CP_ID_PADDING ", 0xcc"

#define CP_SEQUENCE_START (ASSEMBLER_DIALECT == ASM_INTEL ? ".att_syntax noprefix\n\t" : "")
#define CP_SEQUENCE_END (ASSEMBLER_DIALECT == ASM_INTEL ? "\n\t.intel_syntax noprefix" : "")

/* A naked function has no register to spare.  */
#define CP_NAKED_REGISTER "%%r11"
#define CP_NAKED_SCRATCH "%%r10"
#define CP_NAKED_START "leaq -128(%%rsp), %%rsp\n\tpushq %%r11\n\tpushq %%r10\n\t"
#define CP_NAKED_END "\n\tpopq %%r10\n\tpopq %%r11\n\tleaq 128(%%rsp), %%rsp"

/* Only a leaf function keeps data below the stack pointer.  */
#define CP_COLD(jump, guard, call)                                                                 \
  jump " .Lcp_cold%=\n"                                                                            \
       ".Lcp_back%=:\n\t"                                                                          \
       ".subsection 1\n"                                                                           \
       ".Lcp_cold%=:\n\t" guard ".if <leaf>; addq $-128, %%rsp; .endif\n\t" call                   \
       ".if <leaf>; subq $-128, %%rsp; .endif\n\t"                                                 \
       "jmp .Lcp_back%=\n\t"                                                                       \
       ".previous"

#define CP_CALL_WITH_DATA "call " CP_PREFIX "<stub>\n\t.byte 0xa9\n\t.long <data> - .\n\t"

#define CP_LOOKUP_CALL "pushq <block>\n\t" CP_CALL_WITH_DATA "popq <block>\n\t"

/* In this order the addition fuses with the jump, which one relative to %rip does not.  */
#define CP_FIND_IN_THREAD                                                                          \
  "movq " CP_PREFIX "process(%%rip), <first>\n\t"                                                  \
  "movq <slot>(%%rip), <block>\n\t"                                                                \
  "addq %%fs:(<first>), <block>\n\t"

#define CP_FIND_IN_SHARED                                                                          \
  "movq <slot>(%%rip), <block>\n\t"                                                                \
  "addq " CP_PREFIX "process+" CP_EXPANDED_STRING (CP_SHARED_SHARD_AT) "(%%rip), <block>\n\t"

#define CP_LOOKUP "<find>" CP_COLD ("jnc", "", CP_LOOKUP_CALL)

/* Where code is seldom run, a call replaces the lookup.  Each function has one routine for it.  */
#define CP_COMPACT_CONSTRAINT "=c"
#define CP_COMPACT_SCRATCH_CONSTRAINT "=S"
#define CP_COMPACT_LOOKUP                                                                          \
  ".if <leaf>; addq $-128, %%rsp; .endif\n\t"                                                      \
  "call <routine>\n\t"                                                                             \
  ".if <leaf>; subq $-128, %%rsp; .endif\n\t"                                                      \
  ".ifndef <routine>\n\t"                                                                          \
  ".subsection 1\n"                                                                                \
  "<routine>:\n\t"                                                                                 \
  "<find>jnc .Lcp_cold%=\n\t"                                                                      \
  "ret\n"                                                                                          \
  ".Lcp_cold%=:\n\t" CP_LOOKUP_CALL "ret\n\t"                                                      \
  ".previous\n\t"                                                                                  \
  ".endif"

#define CP_LOCK "lock "
#define CP_ADD_SEQUENCE "<lock>addq <amount>, <offset>(<block>)"
#define CP_OR_SEQUENCE "<lock>orq <amount>, <offset>(<block>)"

#define CP_SKIP_IF_NO_AMOUNT "testq <amount>, <amount>\n\tjz .Lcp_back%=\n\t"

#define CP_FIRST_SEQUENCE                                                                          \
  "testq <block>, <offset>(<block>)\n\t" CP_COLD ("jz", "<guard>", CP_LOOKUP_CALL)

// clang-format off
#define CP_TOP_SEQUENCE                                                                            \
  "imull $" CP_EXPANDED_STRING (CP_HASH_FACTOR) ", <value32>, <first32>\n\t"                       \
  "shrl $" CP_EXPANDED_STRING (CP_HASH_SHIFT) ", <first32>\n\t"                                    \
  "andl <offset>+16(<block>), <first32>\n\t"                                                       \
  "addq <offset>(<block>), <first>\n\t"                                                            \
  "cmpq <value>, <offset>(<block>,<first>)\n\t"                                                    \
  "jne .Lcp_cold%=\n\t"                                                                            \
  "<lock>addq <amount>, <offset>+8(<block>,<first>)\n"                                             \
  ".Lcp_back%=:\n\t"                                                                               \
  ".subsection 1\n"                                                                                \
  ".Lcp_cold%=:\n\t"                                                                               \
  ".if <leaf>; addq $-128, %%rsp; .endif\n\t"                                                      \
  "leaq <offset>(<block>), <first>\n\t"                                                            \
  "pushq <amount>\n\t"                                                                             \
  "pushq <value>\n\t"                                                                              \
  "pushq <first>\n\t"                                                                              \
  "call " CP_PREFIX "<stub>\n\t"                                                                   \
  ".if <leaf>; subq $-128, %%rsp; .endif\n\t"                                                      \
  "jmp .Lcp_back%=\n\t"                                                                            \
  ".previous"

/* Assembled with the runtime in each object, since only the linker can finish TLS accesses.
   "tls_call" gives the variable's offset from the thread pointer.  "tls_peek" gives its descriptor
   without calling it, which in a shared object could allocate.  */
#define CP_TLS_FUNCTIONS                                                                           \
  CP_PREFIX "tls_call:\n\t"                                                                        \
  "pushq %rax\n\t"                                                                                 \
  "leaq " CP_PREFIX "shard@tlsdesc(%rip), %rax\n\t"                                                \
  "call *" CP_PREFIX "shard@tlscall(%rax)\n\t"                                                     \
  "popq %rdx\n\t"                                                                                  \
  "ret\n"                                                                                          \
  CP_PREFIX "tls_peek:\n\t"                                                                        \
  "leaq " CP_PREFIX "shard@tlsdesc(%rip), %rax\n\t"                                                \
  "ret\n\t"                                                                                        \
  "call *" CP_PREFIX "shard@tlscall(%rax)\n"
// clang-format on

#endif
