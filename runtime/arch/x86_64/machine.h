/* What the runtime needs to know of x86-64.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_MACHINE_H
#define CP_ARCH_MACHINE_H

#include "base/bytes.h"

#define CP_PAGE_SIZE_MIN 4096
#define CP_PAGE_SIZE_MAX 4096
#define CP_HAS_DETOURS 1

static inline uintptr_t
cp_thread_pointer (void)
{
  uintptr_t pointer;
  __asm__ volatile ("movq %%fs:0, %0" : "=r"(pointer));
  return pointer;
}

/* Where the executable's TLS segment is, from the thread pointer.  */
static inline intptr_t
cp_first_tls_offset (uint64_t address, uint64_t size, uint64_t alignment)
{
  return -(size + (-(address + size) & (alignment - 1)));
}

/* How far static TLS must reach to hold a block at OFFSET.  Huge on the wrong side.  */
static inline uintptr_t
cp_tls_reach (intptr_t offset, uint64_t size)
{
  (void)size;
  return -offset;
}

/* The size of the padding instruction that ends at CODE, or zero.  */
static inline size_t
cp_padding_before (const unsigned char *code)
{
  return code[-1] == 0xcc || code[-1] == 0x90;
}

/* GNU ld lists a hidden symbol of its own making as dynamic, unless two objects name it or one asks
   for a PLT entry.  */
#define CP_KEEP_FROM_LOADER(symbol)                                                                \
  __asm__ (".pushsection .text; .long " symbol "@PLT; .popsection")

#define CP_PLT_ENTRY_SIZE 16

/* If CODE is a PLT entry, where its target is kept.  */
static inline const uint64_t *
cp_plt_slot (const unsigned char *code)
{
  const uint32_t endbr64 = 0xfa1e0ff3;
  code += cp_load32 (code) == endbr64 ? 4 : 0;
  code += code[0] == 0xf2;
  if (code[0] != 0xff || code[1] != 0x25)
    return NULL;
  return (const uint64_t *)(code + 6 + (int32_t)cp_load32 (code + 2));
}

#endif
