/* What the plugin puts in a binary to describe its units.  Each unit adds one relocation-free,
   unaligned entry to each section, and the linker's concatenation is the table.  Fixed-size
   numbers are little-endian, a varint is unsigned LEB128, and a string is a varint length and
   that many bytes.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_SECTIONS_H
#define CP_SECTIONS_H

#include "base/hash.h"

/* Entry: u32 size of the whole entry, u32 stamp, u64 unit hash, string default profile directory,
   then the descriptor up to the entry's end.

   Descriptor: varint size of the shape, the shape, then the flows.
     shape  varint gcov version word, varint unit checksum (0 for GCC 11), string .gcda name,
            varint mask of the kinds in use, varint function count; per function, in .gcda order:
            u32 ident, u32 line checksum, u32 CFG checksum, and for each kind in the mask a varint:
            its number of counters, or of sites for a CP_TOP kind; then, unless it is unknown,
            a u64 hash of the statements
     flows  nothing at all, or per function a string (see flow.h), empty if unknown
   The unit hash is cp_hash of the shape.  */
#define CP_UNITS_SECTION "compactprof_units"

/* Entry: u64 cp_unit_key.  Small, so that a process can name its module without reading the
   descriptors.  */
#define CP_INDEX_SECTION "compactprof_index"

/* Entry, only if the .gcda name has a '%' or is relative: that name and a zero byte.  */
#define CP_PATTERNS_SECTION "compactprof_patterns"

/* Entry: u32 size of the whole entry, u64 unit hash, then the functions' names and places as
   format/names.h encodes them.  Only the process that describes the module reads it.  */
#define CP_NAMES_SECTION "compactprof_names"

/* A module's id is the sum of its units' keys, or 1 if that is 0.  */
static inline uint64_t
cp_unit_key (uint64_t unit_hash, uint32_t stamp)
{
  return cp_mix (unit_hash + cp_mix (stamp));
}

#endif
