/* SPDX-License-Identifier: MIT-0  */
#include "names.h"
#include "packing.h"

void
cp_names_write (struct cp_writer *writer, const struct cp_names *names)
{
  const struct cp_function_name *functions = names->functions;
  struct cp_writer plain = { .pool = writer->pool };
  cp_write_string (&plain, names->directory);
  cp_write_varint (&plain, names->count);
  for (size_t i = 0; i < names->count; i++)
    cp_write_string (&plain, functions[i].symbol);
  for (size_t i = 0; i < names->count; i++)
    cp_write_string (&plain,
                     i > 0 && cp_bytes_compare (functions[i].file, functions[i - 1].file) == 0
                         ? cp_text (NULL)
                         : functions[i].file);
  for (uint64_t i = 0, before = 0; i < names->count; before = functions[i++].line)
    cp_write_varint (&plain, functions[i].line < before ? 2 * (before - functions[i].line) - 1
                                                        : 2 * (functions[i].line - before));
  cp_pack (writer, cp_written (&plain));
}

bool
cp_names_read (struct cp_pool *pool, struct cp_bytes encoded, struct cp_names *names)
{
  const size_t least_per_function = 3;
  struct cp_bytes plain;
  if (!cp_unpack (pool, encoded, &plain))
    return false;
  struct cp_reader reader = cp_reader_over (plain);
  names->directory = cp_read_string (&reader);
  names->count = cp_read_bounded (&reader, plain.size / least_per_function);
  struct cp_function_name *functions = cp_pool_allocate (pool, names->count * sizeof *functions);
  if (!(names->functions = functions))
    return false;
  for (size_t i = 0; i < names->count; i++)
    functions[i].symbol = cp_read_string (&reader);
  for (size_t i = 0; i < names->count; i++)
    if (!(functions[i].file = cp_read_string (&reader)).size && i > 0)
      functions[i].file = functions[i - 1].file;
  for (uint64_t i = 0, before = 0; i < names->count; before = functions[i++].line)
    {
      uint64_t step = cp_read_varint (&reader);
      functions[i].line = step & 1 ? before - step / 2 - 1 : before + step / 2;
    }
  return cp_reader_finished (&reader);
}

void
cp_names_entry_write (struct cp_writer *writer, uint64_t unit_hash, struct cp_bytes encoded)
{
  cp_write_u32 (writer, sizeof (uint32_t) + sizeof unit_hash + encoded.size);
  cp_write_u64 (writer, unit_hash);
  cp_write_bytes (writer, encoded.data, encoded.size);
}
