/* What the plugin, the bare runtime and the tool agree on.  It compiles for any target.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ABI_BARE_H
#define CP_ABI_BARE_H

#include <stdint.h>

/* Any change here, or to the encoding of maps, needs a new number in both.  */
#define CP_BARE_VERSION 1
#define CP_BARE_PREFIX "__compactprof_bare1_"

/* Each object file's counters are one array of 64-bit words in .bss.  This describes it, from
   .data, so that a dump of the RAM shows which build it is of and at what address it starts.  */
struct cp_bare_object
{
  unsigned char mark[4];
  uint32_t words;
  unsigned char key[8]; /* cp_hash of its maps.  */
  uint64_t *counters;
  const void *code; /* Moves when the object's functions do, whose addresses call sites hold.  */
};

#define CP_BARE_OBJECT_MARK "\211cpo"

/* Loaded: a pointer to each cp_bare_object.  A build's id is cp_bare_check of them all.  */
#define CP_BARE_OBJECTS_SECTION "compactprof_objects"

/* Not loaded, and neither are CP_UNITS_SECTION and CP_NAMES_SECTION.  Entry: varint
   CP_BARE_VERSION, then a string with the maps (see abi.h) of an object's blocks, in their order
   and without their links.  A block has its words in the order of its map, but a site is a
   cp_bare_site, and the first word of a numbered block is its place among the blocks' first runs.
 */
#define CP_BARE_MAPS_SECTION "compactprof_bare_maps"

/* Not loaded.  Entry: a pointer to a function, then its profile id as a little-endian u32.  */
#define CP_BARE_TARGETS_SECTION "compactprof_targets"

#define CP_BARE_SITE_VALUES 4

struct cp_bare_site
{
  uint64_t total;
  struct cp_bare_pair
  {
    uint64_t code; /* 0 if unused; else 1 + twice the value, inverted if that is negative.  */
    uint64_t count;
  } pairs[CP_BARE_SITE_VALUES];
};

#define CP_BARE_SITE_WORDS (sizeof (struct cp_bare_site) / 8)

/* A dump is
     CP_DUMP_START; varints CP_BARE_VERSION, build id, how many dumps came before it since the last
     reset, and the check of the first of those, or 0;
     the words of all objects, each as a varint, but a stretch of zeros as 0 and its length;
     0 and 0, after which all words are zero;
     the little-endian u32 cp_bare_check of all that, and CP_DUMP_END.
   As text it is cut into lines: CP_DUMP_TAG, then the base64 of up to CP_DUMP_LINE_BYTES.  */
#define CP_DUMP_START "\211cpd"
#define CP_DUMP_END "\211cpe"
#define CP_DUMP_MARK_SIZE 4
#define CP_DUMP_TAG "@cprof:"
#define CP_DUMP_LINE_BYTES 48

/* Continues a CRC-32, which starts at 0, without a table.  */
static inline __attribute__ ((no_profile_instrument_function)) uint32_t
cp_bare_check (uint32_t check, unsigned char byte)
{
  check = ~check ^ byte;
  for (int bit = 0; bit < 8; bit++)
    check = check >> 1 ^ (check & 1 ? UINT32_C (0xedb88320) : 0);
  return ~check;
}

#endif
