/* Unit descriptors, whose bytes sections.h lays out.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_DESCRIPTOR_H
#define CP_DESCRIPTOR_H

#include "base/bytes.h"
#include "abi/kinds.h"

/* The most counters and sites that one unit may have.  */
#define CP_UNIT_COUNTERS_MAX (1u << 24)

struct cp_descriptor
{
  uint64_t hash;
  uint32_t version, checksum;
  struct cp_bytes name; /* Of the .gcda file.  Holds no zero byte.  */
  uint32_t kinds;       /* Bit K is set if kind K is in use.  */
  uint32_t function_count;
  uint64_t code; /* A hash of the statements, which shows edits that keep the shape; or 0.  */
  struct cp_reader functions, flows; /* What cp_descriptor_next has yet to read.  */
};

struct cp_function_shape
{
  uint32_t ident, line_checksum, cfg_checksum;
  uint32_t lengths[CP_KIND_COUNT]; /* Counters, or sites for a CP_TOP kind.  */
  struct cp_bytes flow;            /* Empty if unknown.  */
};

/* Checks all of BYTES, which the result points into.  */
bool cp_descriptor_parse (struct cp_descriptor *, struct cp_bytes bytes);

/* Takes the next function from a parsed descriptor, so iterate over a copy.  False at the end.  */
bool cp_descriptor_next (struct cp_descriptor *, struct cp_function_shape *);

/* Encodes DESCRIPTOR, whose hash and readers are ignored, with its function_count FUNCTIONS.
   Returns the hash.  */
uint64_t cp_descriptor_write (struct cp_writer *, const struct cp_descriptor *descriptor,
                              const struct cp_function_shape *functions);

/* An entry of CP_UNITS_SECTION.  */
struct cp_unit_entry
{
  uint64_t hash;
  uint32_t stamp;
  struct cp_bytes directory, descriptor;
};

/* Takes the next entry without parsing its descriptor.  False at the end of the section, or with
   SECTION->failed if the entry is malformed.  */
bool cp_unit_entry_next (struct cp_reader *section, struct cp_unit_entry *);

void cp_unit_entry_write (struct cp_writer *, const struct cp_unit_entry *);

#endif
