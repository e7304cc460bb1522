/* Where the stubs lead.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_LOOKUP_H
#define CP_LOOKUP_H

#include "abi/instance.h"

uintptr_t cp_find_block (uintptr_t map_and_entry) CP_EXPORT ("find_block");
void cp_count_value (struct cp_site *, uint64_t value, uint64_t amount) CP_EXPORT ("count_value");
void cp_count_target (struct cp_site *, uint64_t address, uint64_t amount)
    CP_EXPORT ("count_target");

/* In a static binary, ifunc resolvers run before libc sets the thread pointer.  */
void cp_enter_resolver (void) CP_EXPORT ("resolver");

#endif
