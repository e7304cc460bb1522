/* The instructions that the plugin puts into x86-64 code, as GCC asm templates.  The plugin fills
   in each <name>.  The stubs that they call preserve all registers.  None moves the stack pointer,
   so the function's unwind entry stays true.  */
#ifndef COMPACTPROF_SEQUENCES_H
#define COMPACTPROF_SEQUENCES_H

#include "abi/abi.h"

#define CP_TARGET_NAME "x86_64"
#define CP_TARGET_SUPPORTED (TARGET_64BIT && TARGET_LP64)
#define CP_PAGE_SIZE_MAX 4096
#define CP_SYS_FORK 57
#define CP_SYS_PRCTL 157
#define CP_SYS_SECCOMP 317

#define CP_ADD_SCRATCH_REGISTERS 0
#define CP_PROBE_SCRATCH_REGISTERS 0
#define CP_NEEDS_ADDRESS_IN_REGISTER false
#define CP_STUB_CLOBBERS
#define CP_AMOUNT_CONSTRAINT (ASSEMBLER_DIALECT == ASM_INTEL ? "r" : "er")
#define CP_MODIFIER_64 "%q"
#define CP_MODIFIER_32 "%k"
#define CP_MODIFIER_16 "%w"
#define CP_MODIFIER_AMOUNT "%"
#define CP_MODIFIER_NAME "%V"
/* The assembler would turn 0x90 into longer no-operations.  */
#define CP_ID_PADDING ", 0xcc"

#define CP_SEQUENCE_START (ASSEMBLER_DIALECT == ASM_INTEL ? ".att_syntax noprefix\n\t" : "")
#define CP_SEQUENCE_END (ASSEMBLER_DIALECT == ASM_INTEL ? "\n\t.intel_syntax noprefix" : "")

/* A call would overwrite what a leaf function keeps below the stack pointer.  */
#define CP_HAS_RED_ZONE true

/* A naked function has no register to spare.  */
#define CP_NAKED_REGISTER "r11"
#define CP_NAKED_SCRATCH "r10"
#define CP_NAKED_START "leaq -128(%%rsp), %%rsp\n\tpushq %%r11\n\tpushq %%r10\n\t"
#define CP_NAKED_END "\n\tpopq %%r10\n\tpopq %%r11\n\tleaq 128(%%rsp), %%rsp"

// clang-format off
/* Each sets the block pointer, and the carry flag if that is valid.  */
#define CP_FIND_IN_EXECUTABLE                                                                      \
  "movq <slot>(%%rip), <block>\n\t"                                                                \
  "addq %%fs:" CP_PREFIX "word@tpoff, <block>"
#define CP_FIND_BY_OFFSET                                                                          \
  "movq <offset_source>(%%rip), <first>\n\t"                                                       \
  "movq <slot>(%%rip), <block>\n\t"                                                                \
  "addq %%fs:(<first>), <block>"
#define CP_FIND_BY_OFFSET_ALONE                                                                    \
  "movq <offset_source>(%%rip), <block>\n\t"                                                       \
  "movq %%fs:(<block>), <block>\n\t"                                                               \
  "addq <slot>(%%rip), <block>"
#define CP_FIND_IN_SHARED                                                                          \
  "movq <slot>(%%rip), <block>\n\t"                                                                \
  "addq <block>, <block>"

/* The linker makes the first load a constant in an executable.  */
#define CP_FIND_WITHOUT_PIC CP_FIND_BY_OFFSET
#define CP_FIND_WITH_PIC CP_FIND_BY_OFFSET
#define CP_OFFSET_SOURCE(pic) ((pic) ? CP_PREFIX "self" : CP_PREFIX "word@gottpoff")
#define CP_FIND_SCRATCH_REGISTERS(by_offset) ((by_offset) ? 1 : 0)

#define CP_NOT_FOUND "=@ccnc"
#define CP_JUMP_IF_FOUND "jc"
#define CP_JUMP_IF_NOT_FOUND "jnc"
#define CP_JUMPS_FAR true
#define CP_FIND_SLOWLY                                                                             \
  "leaq <map>(%%rip), <block>\n\t"                                                                 \
  "call " CP_PREFIX "lookup_<block_name>"

/* In a library without a word, a lookup has added the thread pointer instead.  This makes up for
   that, if the flags then say "equal".  */
#define CP_DETOUR                                                                                  \
  "leaq " CP_PREFIX "detours+" CP_EXPANDED_STRING (CP_DETOUR_WINDOW) "(%%rip), <first>\n\t"        \
  "addw %%fs:1, <first16>\n\t"                                                                     \
  "addq 8(<first>), <block>\n\t"                                                                   \
  "jnc 1f\n\t"                                                                                     \
  "movq (<first>), <first>\n\t"                                                                    \
  "cmpq %%fs:0, <first>\n"                                                                         \
  "1:"

/* Where code is seldom run, a call replaces the lookup.  Its routine is shared by all of the
   function's lookups into the same register.  */
#define CP_ROUTINE_CONSTRAINT "=c,!r"
#define CP_CALL_ROUTINE "call <routine>"
#define CP_FIND_ROUTINE                                                                            \
  "<find>\n\t"                                                                                     \
  "jnc 1f\n\t"                                                                                     \
  "ret\n"                                                                                          \
  "1:\tleaq <map>(%%rip), <block>\n\t"                                                             \
  "jmp " CP_PREFIX "lookup_<block_name>"

#define CP_LOCK "lock "
#define CP_ADD_SEQUENCE "<lock>addq <amount>, <offset>(<block>)"
#define CP_INCREMENT_SEQUENCE "<lock>incq <offset>(<block>)"
#define CP_OR_SEQUENCE "<lock>orq <amount>, <offset>(<block>)"

/* A locked instruction costs as much as a mispredicted branch.  */
#define CP_ADD_UNLESS_ZERO "testq <amount>, <amount>\n\tjz 1f\n\t" CP_ADD_SEQUENCE "\n1:"
#define CP_OR_IF_NEW                                                                               \
  "movq <offset>(<block>), <first>\n\t"                                                            \
  "notq <first>\n\t"                                                                               \
  "testq <amount>, <first>\n\t"                                                                    \
  "jz 1f\n\t" CP_OR_SEQUENCE "\n1:"

/* Sets <entry> for CP_HIT, which is to follow if the flags say "equal".  */
#define CP_PROBE                                                                                   \
  "imull $" CP_EXPANDED_STRING (CP_HASH_FACTOR) ", <value32>, <entry32>\n\t"                       \
  "shrl $" CP_EXPANDED_STRING (CP_HASH_SHIFT) ", <entry32>\n\t"                                    \
  "andl <offset>+16(<block>), <entry32>\n\t"                                                       \
  "addq <offset>(<block>), <entry>\n\t"                                                            \
  "cmpq <value>, <offset>(<block>,<entry>)"
#define CP_MISSED "=@ccne"
#define CP_JUMP_IF_HIT "je"
#define CP_JUMP "jmp"
#define CP_HIT "<lock>addq <amount>, <offset>+8(<block>,<entry>)"
#define CP_MISS CP_CALL_ROUTINE
#define CP_MISS_ROUTINE                                                                            \
  "movq <block>, -8(%%rsp)\n\t"                                                                    \
  "addq $<offset>, -8(%%rsp)\n\t"                                                                  \
  "movq <value>, -16(%%rsp)\n\t"                                                                   \
  "movq <amount>, -24(%%rsp)\n\t"                                                                  \
  "jmp " CP_PREFIX "<stub>"

/* Does the probe too, for an amount of one.  Sites with the same registers share the routine.  */
#define CP_COUNT_ONCE "leaq <offset>(<block>), <first>\n\t" CP_CALL_ROUTINE
#define CP_ONCE_ROUTINE                                                                            \
  "movq <first>, -8(%%rsp)\n\t"                                                                    \
  "movq <value>, -16(%%rsp)\n\t"                                                                   \
  "jmp " CP_PREFIX "<stub>_once"
// clang-format on

#endif
