/* The instructions that the plugin puts into AArch64 code, as GCC asm templates.  The plugin fills
   in each <name>.  Cold parts stay inline, as conditional branches do not reach far.  They call
   stubs.h with their arguments on the stack, and all registers are preserved.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_SEQUENCES_H
#define CP_ARCH_SEQUENCES_H

#include "abi/abi.h"

#define CP_TARGET_SUPPORTED (POINTER_SIZE == 64 && !BYTES_BIG_ENDIAN)
#define CP_SCRATCH_REGISTERS(op) ((op) == MARK_TOP || (op) == MARK_CALL ? 3 : 2)
#define CP_LOOKUP_SCRATCH_REGISTERS 1
#define CP_NEEDS_ADDRESS_IN_REGISTER true
#define CP_AMOUNT_CONSTRAINT "r"
#define CP_MODIFIER_64 "%x"
#define CP_MODIFIER_32 "%w"
#define CP_MODIFIER_AMOUNT "%x"
#define CP_ID_PADDING ""

#define CP_SEQUENCE_START ""
#define CP_SEQUENCE_END ""

// clang-format off
/* The linker's long-branch veneers use x16 and x17.  */
#define CP_CALL(first, second, third)                                                              \
  "stp " first ", " second ", [sp, -48]!\n\t"                                                      \
  "stp " third ", x30, [sp, 16]\n\t"                                                               \
  "stp x16, x17, [sp, 32]\n\t"                                                                     \
  "bl " CP_PREFIX "<stub>\n\t"                                                                     \
  "ldp x16, x17, [sp, 32]\n\t"                                                                     \
  "ldr x30, [sp, 24]\n\t"                                                                          \
  "ldr " first ", [sp], 48\n"

#define CP_CALL_WITH_DATA                                                                          \
  "adrp <first>, <data>\n\t"                                                                       \
  "add <first>, <first>, :lo12:<data>\n\t"                                                         \
  CP_CALL ("<block>", "<first>", "xzr")

#define CP_FIND_IN_THREAD                                                                          \
  "adrp <block>, " CP_PREFIX "process\n\t"                                                         \
  "ldr <block>, [<block>, :lo12:" CP_PREFIX "process]\n\t"                                         \
  "mrs <first>, tpidr_el0\n\t"                                                                     \
  "ldr <block>, [<first>, <block>]\n\t"

#define CP_FIND_IN_SHARED                                                                          \
  "adrp <block>, " CP_PREFIX "process\n\t"                                                         \
  "ldr <block>, [<block>, :lo12:" CP_PREFIX "process+"                                             \
  CP_EXPANDED_STRING (CP_SHARED_SHARD_AT) "]\n\t"

#define CP_LOOKUP                                                                                  \
  "<find>adrp <first>, <slot>\n\t"                                                                 \
  "ldr <first>, [<first>, :lo12:<slot>]\n\t"                                                       \
  "adds <block>, <block>, <first>\n\t"                                                             \
  "b.cs .Lcp_back%=\n\t"                                                                           \
  CP_CALL_WITH_DATA                                                                                \
  ".Lcp_back%=:"

/* Exclusive accesses even for a thread's own counters: a signal may come between load and store. */
#define CP_UPDATE(instruction, address)                                                            \
  ".Lcp_retry%=:\n\t"                                                                              \
  "ldxr <first>, [" address "]\n\t"                                                                \
  instruction " <first>, <first>, <amount>\n\t"                                                    \
  "stxr <second32>, <first>, [" address "]\n\t"                                                    \
  "cbnz <second32>, .Lcp_retry%="

#define CP_LOCK ""
#define CP_ADD_SEQUENCE CP_UPDATE ("add", "<address>")
#define CP_OR_SEQUENCE CP_UPDATE ("orr", "<address>")

#define CP_SKIP_IF_NO_AMOUNT "cbz <amount>, .Lcp_back%=\n\t"

#define CP_FIRST_SEQUENCE                                                                          \
  "ldr <first>, [<address>]\n\t"                                                                   \
  "cbnz <first>, .Lcp_back%=\n\t"                                                                  \
  "<guard>"                                                                                        \
  CP_CALL_WITH_DATA                                                                                \
  ".Lcp_back%=:"

/* The mask is read before the table, which is at least as large as it says.  */
#define CP_TOP_SEQUENCE                                                                            \
  "movz <first32>, " CP_EXPANDED_STRING (CP_HASH_FACTOR) " & 0xffff\n\t"                           \
  "movk <first32>, " CP_EXPANDED_STRING (CP_HASH_FACTOR) " >> 16, lsl 16\n\t"                      \
  "mul <first32>, <first32>, <value32>\n\t"                                                        \
  "add <second>, <address>, 16\n\t"                                                                \
  "ldar <second>, [<second>]\n\t"                                                                  \
  "and <first32>, <second32>, <first32>, lsr " CP_EXPANDED_STRING (CP_HASH_SHIFT) "\n\t"           \
  "ldr <third>, [<address>]\n\t"                                                                   \
  "add <third>, <third>, <address>\n\t"                                                            \
  "add <third>, <third>, <first>\n\t"                                                              \
  "ldr <first>, [<third>], 8\n\t"                                                                  \
  "cmp <first>, <value>\n\t"                                                                       \
  "b.eq .Lcp_retry%=\n\t"                                                                          \
  CP_CALL ("<address>", "<value>", "<amount>") "\t"                                                \
  "b .Lcp_back%=\n"                                                                                \
  CP_UPDATE ("add", "<third>") "\n"                                                                \
  ".Lcp_back%=:"

#define CP_TLS_DESCRIPTOR                                                                          \
  "adrp x0, :tlsdesc:" CP_PREFIX "shard\n\t"                                                       \
  "ldr x1, [x0, :tlsdesc_lo12:" CP_PREFIX "shard]\n\t"                                             \
  "add x0, x0, :tlsdesc_lo12:" CP_PREFIX "shard\n\t"

/* Assembled with the runtime in each object, since only the linker can finish TLS accesses.
   "tls_call" gives the variable's offset from the thread pointer.  "tls_peek" gives its descriptor
   without calling it, which in a shared object could allocate.  */
#define CP_TLS_FUNCTIONS                                                                           \
  CP_PREFIX "tls_call:\n\t"                                                                        \
  "mov x9, x30\n\t"                                                                                \
  CP_TLS_DESCRIPTOR                                                                                \
  ".tlsdesccall " CP_PREFIX "shard\n\t"                                                            \
  "blr x1\n\t"                                                                                     \
  "ret x9\n"                                                                                       \
  CP_PREFIX "tls_peek:\n\t"                                                                        \
  CP_TLS_DESCRIPTOR                                                                                \
  "ret\n"
// clang-format on

#endif
