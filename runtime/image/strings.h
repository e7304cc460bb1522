/* The functions that GCC may call even in freestanding code.  The program's own could be mocked,
   instrumented or not yet relocated, so strings.c has private ones.  SPDX-License-Identifier: MIT-0
 */
#ifndef CP_STRINGS_H
#define CP_STRINGS_H

#include <stddef.h>
#include <stdint.h>

#define CP_BUILTIN static __attribute__ ((used, noipa))

#endif
