/* What a unit's functions are called, and where they are defined.  The whole is packed:
     string directory that relative files are in, or empty; varint number of functions;
     for each, string symbol; for each, string file, or nothing if it is that of the one before;
     for each, varint distance from the line before (at first, 0), doubled, less one if backwards
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_NAMES_H
#define CP_NAMES_H

#include "base/bytes.h"

struct cp_function_name
{
  struct cp_bytes symbol, file;
  uint32_t line; /* 0 if the place is unknown; FILE then means nothing.  */
};

struct cp_names
{
  struct cp_bytes directory;
  size_t count;
  struct cp_function_name *functions; /* In the descriptor's order.  */
};

void cp_names_write (struct cp_writer *, const struct cp_names *);

/* False if ENCODED is malformed or memory ran out.  The result lies in the pool.  */
bool cp_names_read (struct cp_pool *, struct cp_bytes encoded, struct cp_names *);

/* An entry of CP_NAMES_SECTION.  */
void cp_names_entry_write (struct cp_writer *, uint64_t unit_hash, struct cp_bytes encoded);

/* Takes the next one.  False at the end, or with SECTION->failed if it is malformed.  */
static inline bool
cp_names_entry_next (struct cp_reader *section, uint64_t *unit_hash, struct cp_bytes *encoded)
{
  if (!cp_reader_left (section))
    return false;
  size_t size = cp_read_u32 (section);
  *unit_hash = cp_read_u64 (section);
  *encoded = cp_read_bytes (section, size - sizeof (uint32_t) - sizeof (uint64_t));
  return !section->failed;
}

#endif
