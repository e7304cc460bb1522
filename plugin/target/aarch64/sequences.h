/* The instructions that the plugin puts into AArch64 code, as GCC asm templates.  The plugin fills
   in each <name>.  None moves the stack pointer or changes x30, so the function's unwind entry
   stays true.  */
#ifndef COMPACTPROF_SEQUENCES_H
#define COMPACTPROF_SEQUENCES_H

#include "abi/abi.h"

#define CP_TARGET_NAME "aarch64"
#define CP_TARGET_SUPPORTED (POINTER_SIZE == 64 && !BYTES_BIG_ENDIAN)
#define CP_PAGE_SIZE_MAX 65536
#define CP_SYS_FORK -1
#define CP_SYS_PRCTL 167
#define CP_SYS_SECCOMP 277

#define CP_ADD_SCRATCH_REGISTERS 2
#define CP_PROBE_SCRATCH_REGISTERS 2
#define CP_NEEDS_ADDRESS_IN_REGISTER true
/* The last two are for the linker's long-branch veneers as well.  */
#define CP_STUB_CLOBBERS "x12", "x13", "x14", "x15", "x16", "x17"
#define CP_AMOUNT_CONSTRAINT "r"
#define CP_MODIFIER_64 "%x"
#define CP_MODIFIER_32 "%w"
#define CP_MODIFIER_16 "%w"
#define CP_MODIFIER_AMOUNT "%x"
#define CP_MODIFIER_NAME "%x"
#define CP_ID_PADDING ""

#define CP_SEQUENCE_START ""
#define CP_SEQUENCE_END ""
#define CP_HAS_RED_ZONE false

// clang-format off
#define CP_CALL_STUB(name)                                                                         \
  "adr x15, 9f\n\t"                                                                                \
  "b " CP_PREFIX name "\n"                                                                         \
  "9:"

#define CP_ADD_SLOT                                                                                \
  "adrp <first>, <slot>\n\t"                                                                       \
  "ldr <first>, [<first>, :lo12:<slot>]\n\t"                                                       \
  "adds <block>, <block>, <first>"

#define CP_LOAD_WORD                                                                               \
  "mrs <first>, tpidr_el0\n\t"                                                                     \
  "ldr <block>, [<first>, <block>]\n\t"

/* Each sets the block pointer, and the carry flag if that is valid.  */
#define CP_FIND_WITHOUT_PIC                                                                        \
  "adrp <block>, :gottprel:" CP_PREFIX "word\n\t"                                                  \
  "ldr <block>, [<block>, :gottprel_lo12:" CP_PREFIX "word]\n\t"                                   \
  CP_LOAD_WORD CP_ADD_SLOT
#define CP_FIND_IN_EXECUTABLE CP_FIND_WITHOUT_PIC
#define CP_FIND_WITH_PIC                                                                           \
  "adrp <block>, " CP_PREFIX "self\n\t"                                                            \
  "ldr <block>, [<block>, :lo12:" CP_PREFIX "self]\n\t"                                            \
  CP_LOAD_WORD CP_ADD_SLOT
#define CP_FIND_IN_SHARED                                                                          \
  "adrp <first>, <slot>\n\t"                                                                       \
  "ldr <first>, [<first>, :lo12:<slot>]\n\t"                                                       \
  "adds <block>, <first>, <first>"
#define CP_OFFSET_SOURCE(pic) ""
#define CP_FIND_SCRATCH_REGISTERS(by_offset) ((void)(by_offset), 1)

#define CP_NOT_FOUND "=@cccc"
#define CP_JUMP_IF_FOUND "b.cs"
#define CP_JUMP_IF_NOT_FOUND "b.cc"
#define CP_JUMPS_FAR false /* A large function's end is out of its reach.  */
#define CP_FIND_SLOWLY                                                                             \
  "adrp x12, <map>\n\t"                                                                            \
  "add x12, x12, :lo12:<map>\n\t"                                                                  \
  CP_CALL_STUB ("lookup") "\tmov <block>, x12"

/* Exclusive accesses even for a thread's own counters: a signal may come between load and store. */
#define CP_UPDATE(instruction, address)                                                            \
  "8:\tldxr <first>, [" address "]\n\t"                                                            \
  instruction " <first>, <first>, <amount>\n\t"                                                    \
  "stxr <second32>, <first>, [" address "]\n\t"                                                    \
  "cbnz <second32>, 8b"

#define CP_LOCK ""
#define CP_ADD_SEQUENCE CP_UPDATE ("add", "<address>")
#define CP_INCREMENT_SEQUENCE CP_ADD_SEQUENCE
#define CP_OR_SEQUENCE CP_UPDATE ("orr", "<address>")

/* Sets <entry> for CP_HIT, which is to follow if the flags say "equal".  The mask is read before
   the table, which is at least as large as it says.  */
#define CP_PROBE                                                                                   \
  "movz <first32>, " CP_EXPANDED_STRING (CP_HASH_FACTOR) " & 0xffff\n\t"                           \
  "movk <first32>, " CP_EXPANDED_STRING (CP_HASH_FACTOR) " >> 16, lsl 16\n\t"                      \
  "mul <first32>, <first32>, <value32>\n\t"                                                        \
  "add <second>, <address>, 16\n\t"                                                                \
  "ldar <second>, [<second>]\n\t"                                                                  \
  "and <first32>, <second32>, <first32>, lsr " CP_EXPANDED_STRING (CP_HASH_SHIFT) "\n\t"           \
  "ldr <entry>, [<address>]\n\t"                                                                   \
  "add <entry>, <entry>, <address>\n\t"                                                            \
  "add <entry>, <entry>, <first>\n\t"                                                              \
  "ldr <first>, [<entry>], 8\n\t"                                                                  \
  "cmp <first>, <value>"
#define CP_MISSED "=@ccne"
#define CP_JUMP_IF_HIT "b.eq"
#define CP_JUMP "b"
#define CP_HIT CP_UPDATE ("add", "<entry>")
#define CP_MISS                                                                                    \
  "mov x12, <address>\n\t"                                                                         \
  "mov x13, <value>\n\t"                                                                           \
  "mov x14, <amount>\n\t"                                                                          \
  CP_CALL_STUB ("<stub>")
// clang-format on

#endif
