/* The runtime's entry points for the plugin's sequences.  They return to x15, and preserve every
   register but x12 to x17 and the flags; the runtime itself uses no vector register.
   SPDX-License-Identifier: MIT-0

   lookup         takes a map's address in x12, plus 1 on entry to a function, and gives the block
                  pointer there
   value, target  take a site, a value and an amount in x12, x13 and x14  */
#ifndef CP_ARCH_STUBS_H
#define CP_ARCH_STUBS_H

#include "arch/stub.h"

#endif
