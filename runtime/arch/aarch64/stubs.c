/* SPDX-License-Identifier: MIT-0  */
#include "stubs.h"

// clang-format off
/* Returning to x15 spares a leaf function from saving x30.  */
#define CP_STUB(name, body) CP_ASSEMBLY_FUNCTION (name, ".cfi_return_column 15\nhint 34\n" body)

#define CP_CALL_SAVING(function, finish)                                                           \
  "stp x29, x15, [sp, -128]!; .cfi_def_cfa_offset 128\n"                                           \
  ".cfi_offset 29, -128; .cfi_offset 15, -120\n"                                                   \
  "stp x18, x30, [sp, 112]; .cfi_offset 30, -8; mov x29, sp\n"                                     \
  "stp x0, x1, [sp, 16]; stp x2, x3, [sp, 32]; stp x4, x5, [sp, 48]; stp x6, x7, [sp, 64]\n"       \
  "stp x8, x9, [sp, 80]; stp x10, x11, [sp, 96]\n"                                                 \
  "mov x0, x12; mov x1, x13; mov x2, x14\n"                                                        \
  "bl " CP_PREFIX function "\n"                                                                    \
  finish "\n"                                                                                      \
  "ldp x0, x1, [sp, 16]; ldp x2, x3, [sp, 32]; ldp x4, x5, [sp, 48]; ldp x6, x7, [sp, 64]\n"       \
  "ldp x8, x9, [sp, 80]; ldp x10, x11, [sp, 96]\n"                                                 \
  "ldp x18, x30, [sp, 112]; .cfi_restore 30\n"                                                     \
  "ldp x29, x15, [sp], 128; .cfi_def_cfa_offset 0; .cfi_restore 29; .cfi_restore 15\n"             \
  "ret x15"

/* A module without a word in static TLS comes here for every lookup.  */
#define CP_LOOKUP_BY_HINT                                                                          \
  "adrp x13, " CP_PREFIX "self+8; ldrb w13, [x13, :lo12:" CP_PREFIX "self+8]; cbz w13, 1f\n"       \
  "adrp x13, " CP_PREFIX "self+16; ldr x13, [x13, :lo12:" CP_PREFIX "self+16]; cbz x13, 2f\n"      \
  "ldr x14, [x13]; cbz x14, 1f\n"                                                                  \
  "ldrb w14, [x13, " CP_EXPANDED_STRING (CP_CANARY_DUMPED) "]; cbnz w14, 1f\n"                     \
  "2: mrs x13, tpidr_el0\n"                                                                        \
  "lsr x14, x13, " CP_EXPANDED_STRING (CP_HINT_SHIFT) "\n"                                         \
  "and x14, x14, " CP_EXPANDED_STRING (CP_HINTS) " - 1\n"                                          \
  "adrp x16, " CP_PREFIX "hints; add x16, x16, :lo12:" CP_PREFIX "hints\n"                         \
  "ldr x14, [x16, x14, lsl 3]; cbz x14, 1f\n"                                                      \
  "ldr x16, [x14, 8]; cmp x16, x13; b.ne 1f\n"                                                     \
  "and x13, x12, -2; and x16, x12, 1; ldrsw x17, [x13]; add x13, x13, x17\n"                       \
  "ldr x13, [x13, x16, lsl 3]; tbnz x13, 63, 1f\n" /* An atomic block, armed meanwhile.  */        \
  "ldr x14, [x14, 24]; adds x13, x13, x14; b.cc 1f\n"                                              \
  "mov x12, x13; ret x15\n"                                                                        \
  "1:\n"

__asm__ (".pushsection .text\n"
         ".p2align 2\n"
         CP_STUB ("lookup", CP_LOOKUP_BY_HINT CP_CALL_SAVING ("find_block", "mov x12, x0"))
         CP_STUB ("value", CP_CALL_SAVING ("count_value", ""))
         CP_STUB ("target", CP_CALL_SAVING ("count_target", ""))
         ".popsection");
// clang-format on

_Static_assert (offsetof (struct cp_shard, word) == 24, "the lookup reads it");
