/* What .gcda and .gcno files share: a header, and then records, each a tag, a length and a payload.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FRAMING_H
#define TOOL_FRAMING_H

#include "base/bytes.h"
#include "model/gcc-version.h"

constexpr uint32_t GCOV_TAG_FUNCTION = 0x01000000;

enum gcov_file_type
{
  GCOV_DATA = 0x67636461, /* The values are the magic words.  */
  GCOV_NOTES = 0x67636e6f
};

struct gcov_header
{
  uint32_t version, stamp, checksum;
};

struct gcov_record
{
  uint32_t tag;
  uint64_t size; /* In bytes.  More than the payload's if the record stands for that many zeros.  */
  struct cp_reader payload;
};

/* Return null, or what is wrong with the file.  */
const char *gcov_read_header (struct cp_reader *file, enum gcov_file_type, struct gcov_header *);
void gcov_write_header (GByteArray *file, enum gcov_file_type, struct gcov_header);

/* How many bytes a length of 1 stands for, in a record or a string.  */
static inline unsigned
gcov_length_unit (uint32_t version)
{
  return gcc_major (version) >= 12 ? 1 : 4;
}

/* False at a zero tag.  Also false, with FILE->failed set, if the file ends too soon.  */
bool gcov_next_record (struct cp_reader *file, uint32_t version, struct gcov_record *);

#endif
