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
  "mrs x13, tpidr_el0\n"                                                                           \
  "lsr x14, x13, " CP_EXPANDED_STRING (CP_HINT_SHIFT) "\n"                                         \
  "and x14, x14, " CP_EXPANDED_STRING (CP_HINTS) " - 1\n"                                          \
  "adrp x16, " CP_PREFIX "hints; add x16, x16, :lo12:" CP_PREFIX "hints\n"                         \
  "ldr x14, [x16, x14, lsl 3]; cbz x14, 1f\n"                                                      \
  "ldr x16, [x14, 8]; cmp x16, x13; b.ne 1f\n"                                                     \
  "and x13, x12, -2; and x16, x12, 1; ldrsw x17, [x13]; add x13, x13, x17\n"                       \
  "ldr x13, [x13, x16, lsl 3]; ldr x14, [x14, 24]; adds x13, x13, x14; b.cc 1f\n"                  \
  "mov x12, x13; ret x15\n"                                                                        \
  "1:\n"

#define CP_EACH_PREDICATE(action) ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n" action "\n.endr\n"
#define CP_EACH_VECTOR(action)                                                                     \
  ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
  action "\n.endr\n"

/* x7 is the value of SVCR, whose lowest bit says that the mode is streaming.  The first-fault
   register does not exist in that mode.  */
#define CP_TRAP_SAVING_VECTORS                                                                  \
  ".arch armv8-a+sve\n"                                                                            \
  "mov x9, sp; .cfi_def_cfa_register 9\n"                                                          \
  "addvl sp, sp, -32; mov x10, sp; addvl sp, sp, -3\n"                                             \
  CP_EACH_VECTOR ("str z\\n, [x10, \\n, mul vl]")                                                  \
  CP_EACH_PREDICATE ("str p\\n, [sp, \\n, mul vl]")                                                \
  "tbnz x7, 0, 1f; rdffr p0.b; str p0, [sp, 16, mul vl]\n"                                         \
  "1: mrs x11, fpsr; mov x8, x6; svc 0\n"                                                          \
  "tbz x7, 0, 2f; .inst 0xd503437f; b 3f\n"                                                        \
  "2: ldr p0, [sp, 16, mul vl]; wrffr p0.b\n"                                                      \
  "3: msr fpsr, x11\n"                                                                             \
  CP_EACH_PREDICATE ("ldr p\\n, [sp, \\n, mul vl]")                                                \
  CP_EACH_VECTOR ("ldr z\\n, [x10, \\n, mul vl]")                                                  \
  "mov sp, x9; .cfi_def_cfa_register 31\n"                                                         \
  "ret\n"                                                                                          \
  ".arch armv8-a"

__asm__ (".pushsection .text\n"
         ".p2align 2\n"
         CP_STUB ("lookup", CP_LOOKUP_BY_HINT CP_CALL_SAVING ("find_block", "mov x12, x0"))
         CP_STUB ("value", CP_CALL_SAVING ("count_value", ""))
         CP_STUB ("target", CP_CALL_SAVING ("count_target", ""))
         CP_ASSEMBLY_FUNCTION ("syscall_saving_vectors", CP_TRAP_SAVING_VECTORS)
         ".popsection");
// clang-format on

_Static_assert(offsetof (struct cp_shard, word) == 24, "the lookup reads it");

long cp_syscall_saving_vectors (long, long, long, long, long, long, long number,
                                uint64_t streaming) __asm__(CP_PREFIX "syscall_saving_vectors")
    __attribute__ ((visibility ("hidden")));

enum
{
  CP_FEATURES_KNOWN = 1,
  CP_HAS_SVE = 2,
  CP_HAS_SME = 4
};

/* The kernel answers for these registers, even before libc could be asked.  */
static unsigned
vector_features (void)
{
  static unsigned features;
  if (!features)
    {
      uint64_t first, second;
      __asm__("mrs %0, id_aa64pfr0_el1; mrs %1, id_aa64pfr1_el1" : "=r"(first), "=r"(second));
      features = CP_FEATURES_KNOWN | (first >> 32 & 15 ? CP_HAS_SVE : 0)
                 | (second >> 24 & 15 ? CP_HAS_SME : 0);
    }
  return features;
}

long
cp_syscall_keeping_vectors (long a, long b, long c, long d, long e, long f, long number)
{
  unsigned features = vector_features ();
  uint64_t streaming = 0;
  if (features & CP_HAS_SME)
    __asm__ volatile("mrs %0, s3_3_c4_c2_2" : "=r"(streaming));
  if (features & CP_HAS_SVE || streaming & 1)
    return cp_syscall_saving_vectors (a, b, c, d, e, f, number, streaming);

  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = a;
  register long x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d;
  register long x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = f;
  __asm__ volatile("svc 0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return x0;
}
