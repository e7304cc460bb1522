/* Unsigned LEB128, for targets of any byte order.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_VARINT_H
#define CP_VARINT_H

#include <stdint.h>

#define CP_VARINT_MAX 10

/* Returns the end of the varint, which takes at most CP_VARINT_MAX bytes.  The bare runtime may
   be compiled with the flags of an instrumented program.  */
static inline __attribute__ ((no_profile_instrument_function)) unsigned char *
cp_put_varint (unsigned char *to, uint64_t value)
{
  for (; value >= 0x80; value >>= 7)
    *to++ = (unsigned char)(value | 0x80);
  *to++ = (unsigned char)value;
  return to;
}

#endif
