/* SPDX-License-Identifier: MIT-0  */
#include "syscall.h"
#include "arch/stub.h"

// clang-format off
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
         CP_ASSEMBLY_FUNCTION ("syscall_saving_vectors", CP_TRAP_SAVING_VECTORS)
         ".popsection");
// clang-format on

long cp_syscall_saving_vectors (long, long, long, long, long, long, long number,
                                uint64_t streaming) __asm__ (CP_PREFIX "syscall_saving_vectors")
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
      __asm__ ("mrs %0, id_aa64pfr0_el1; mrs %1, id_aa64pfr1_el1" : "=r"(first), "=r"(second));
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
    __asm__ volatile ("mrs %0, s3_3_c4_c2_2" : "=r"(streaming));
  if (features & CP_HAS_SVE || streaming & 1)
    return cp_syscall_saving_vectors (a, b, c, d, e, f, number, streaming);

  register long x8 __asm__ ("x8") = number;
  register long x0 __asm__ ("x0") = a;
  register long x1 __asm__ ("x1") = b;
  register long x2 __asm__ ("x2") = c;
  register long x3 __asm__ ("x3") = d;
  register long x4 __asm__ ("x4") = e;
  register long x5 __asm__ ("x5") = f;
  __asm__ volatile ("svc 0"
                    : "+r"(x0)
                    : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                    : "memory");
  return x0;
}
