/* The runtime's entry points for the plugin's sequences.  They preserve every register but the
   flags; the runtime itself uses no vector register.  SPDX-License-Identifier: MIT-0

   lookup_REGISTER  takes a map's address in that register, plus 1 on entry to a function, and gives
                    the block pointer there
   value, target    take a site, a value and an amount in the three words below the return address
   the same + _once take the first two, for an amount of one, and try the value's home entry first
 */
#ifndef CP_ARCH_STUBS_H
#define CP_ARCH_STUBS_H

#include "arch/stub.h"

#endif
