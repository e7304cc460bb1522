/* How the runtime's C meets the plugin's assembly and the linker.  SPDX-License-Identifier: MIT-0
 */
#ifndef CP_LINKAGE_H
#define CP_LINKAGE_H

#include "abi.h"

/* Used from outside the runtime's C, under the name CP_PREFIX NAME.  */
#define CP_EXPORT(name) __asm__ (CP_PREFIX name) __attribute__ ((externally_visible))

/* Null if the binary lacks it.  gold gives a missing hidden symbol an address all the same.  */
#define CP_OPTIONAL __attribute__ ((weak, visibility ("default")))
#define CP_OPTIONAL_HIDDEN __attribute__ ((weak, visibility ("hidden")))

/* Kept apart, so that small variables share a page.  */
#define CP_LARGE __attribute__ ((section (".bss.large")))

/* What the runtime adds to the slots and to the room.  */
#define CP_COUNTING_SIZE 1024
#define CP_FIRST_HEAP_SIZE (32 << 10)
#define CP_ROOM_SURPLUS(page_size) (2 * (CP_FIRST_HEAP_SIZE + 4096) + 4 * (page_size))

/* Has a byte for each copy of the runtime that the linker kept.  */
#define CP_COPIES_SECTION "compactprof_copies"

/* No smaller than any libc's pthread_mutex_t.  */
#define CP_GCOV_MUTEX_WORDS 8

#endif
