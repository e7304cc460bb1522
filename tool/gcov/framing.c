/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "framing.h"
#include <stdlib.h>

static bool
has_checksum (uint32_t version)
{
  return gcc_major (version) >= 12;
}

const char *
gcov_read_header (struct cp_reader *file, enum gcov_file_type type, struct gcov_header *header)
{
  *header = (struct gcov_header){ 0 };
  if (cp_reader_left (file) == 0)
    return "is empty";
  uint32_t magic = cp_read_u32 (file);
  if (magic == GUINT32_SWAP_LE_BE (type))
    return "comes from a big-endian target, which is not supported";
  if (magic != type)
    return type == GCOV_DATA ? "is not a .gcda file" : "is not a .gcno file";
  header->version = cp_read_u32 (file);
  if (!file->failed && gcc_major (header->version) < OLDEST_GCC)
    return "was not written by GCC " G_STRINGIFY (OLDEST_GCC) " or later";
  header->stamp = cp_read_u32 (file);
  if (has_checksum (header->version))
    header->checksum = cp_read_u32 (file);
  return file->failed ? "is cut short" : NULL;
}

void
gcov_write_header (GByteArray *file, enum gcov_file_type type, struct gcov_header header)
{
  const uint32_t words[] = { type, header.version, header.stamp, header.checksum };
  g_byte_array_append (file, (const guint8 *)words,
                       sizeof words - (has_checksum (header.version) ? 0 : sizeof *words));
}

bool
gcov_next_record (struct cp_reader *file, uint32_t version, struct gcov_record *record)
{
  if ((record->tag = cp_read_u32 (file)) == 0)
    return false;
  int64_t size = (int64_t)(int32_t)cp_read_u32 (file) * gcov_length_unit (version);
  record->size = llabs (size);
  record->payload = cp_reader_over (cp_read_bytes (file, MAX (size, 0)));
  return !file->failed;
}
