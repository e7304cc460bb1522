/* How the bare runtime meets the program, whose flags it may be compiled with.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_BARE_SYMBOLS_H
#define CP_BARE_SYMBOLS_H

#include "abi/bare.h"
#include "include/compactprof.h"

#define CP_UNCOUNTED __attribute__ ((no_profile_instrument_function))

/* The plugin's calls appear only after an -flto link has chosen what to keep.  */
#define CP_CALLED_AS(name) __asm__ (CP_BARE_PREFIX name) __attribute__ ((used))

extern uint32_t cp_first_run_clock __asm__ (CP_BARE_PREFIX "clock");

/* An object that needs the hooks makes the linker insist on them.  */
static unsigned long cp_lock (void) __attribute__ ((weakref ("compactprof_lock")));
static void cp_unlock (unsigned long) __attribute__ ((weakref ("compactprof_unlock")));

#endif
