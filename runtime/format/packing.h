/* A small compressor for text that repeats itself, as symbols and paths do.
     packed  varint size when unpacked, then steps until that is reached
     step    string of bytes to copy; unless they reach the end, u8 length less CP_SHORTEST_MATCH
             and varint distance back of earlier bytes to repeat
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_PACKING_H
#define CP_PACKING_H

#include "base/bytes.h"

#define CP_SHORTEST_MATCH 4

void cp_pack (struct cp_writer *, struct cp_bytes plain);

/* False if PACKED is malformed or memory ran out.  */
bool cp_unpack (struct cp_pool *, struct cp_bytes packed, struct cp_bytes *plain);

#endif
