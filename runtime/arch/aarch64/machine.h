/* What the runtime needs to know of AArch64.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARCH_MACHINE_H
#define CP_ARCH_MACHINE_H

#include "base/bytes.h"

#define CP_PAGE_SIZE_MIN 4096
#define CP_PAGE_SIZE_MAX 65536
#define CP_HAS_DETOURS 0

static inline uintptr_t
cp_thread_pointer (void)
{
  uintptr_t pointer;
  __asm__ volatile ("mrs %0, tpidr_el0" : "=r"(pointer));
  return pointer;
}

/* Where the executable's TLS segment is, from the thread pointer.  */
static inline intptr_t
cp_first_tls_offset (uint64_t address, uint64_t size, uint64_t alignment)
{
  const uint64_t control_block = 16;
  (void)size;
  return control_block + ((address - control_block) & (alignment - 1));
}

/* How far static TLS must reach to hold a block at OFFSET.  Huge on the wrong side.  */
static inline uintptr_t
cp_tls_reach (intptr_t offset, uint64_t size)
{
  return offset < 0 ? UINTPTR_MAX : offset + size;
}

/* The size of the no-operation instruction that ends at CODE, or zero.  */
static inline size_t
cp_padding_before (const unsigned char *code)
{
  return cp_load32 (code - 4) == 0xd503201f ? 4 : 0;
}

/* Only a branch could ask for the PLT entry that does this on x86-64, and data is not aligned.  */
#define CP_KEEP_FROM_LOADER(symbol) __asm__ ("")

#define CP_PLT_ENTRY_SIZE 16

/* If CODE is a PLT entry (adrp x16; ldr x17, [x16, N]), where its target is kept.  */
static inline const uint64_t *
cp_plt_slot (const unsigned char *code)
{
  const uint32_t bti_c = 0xd503245f;
  code += cp_load32 (code) == bti_c ? 4 : 0;
  uint32_t adrp = cp_load32 (code), load = cp_load32 (code + 4);
  if ((adrp & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
    return NULL;
  int64_t pages = (int32_t)((adrp >> 5 << 2 | (adrp >> 29 & 3)) << 11) >> 11;
  return (const uint64_t *)(((uintptr_t)code & -4096) + pages * 4096) + (load >> 10 & 0xfff);
}

#endif
