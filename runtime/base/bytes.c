/* SPDX-License-Identifier: MIT-0  */
#include "bytes.h"

int
cp_bytes_compare (struct cp_bytes a, struct cp_bytes b)
{
  if (a.size != b.size)
    return a.size < b.size ? -1 : 1;
  return a.size ? __builtin_memcmp (a.data, b.data, a.size) : 0;
}

struct cp_bytes
cp_bytes_copy (struct cp_pool *pool, struct cp_bytes bytes)
{
  unsigned char *copy = cp_pool_allocate (pool, bytes.size + 1);
  if (!copy)
    return cp_text ("");
  if (bytes.size)
    __builtin_memcpy (copy, bytes.data, bytes.size);
  return (struct cp_bytes){ copy, bytes.size };
}

struct cp_bytes
cp_read_bytes (struct cp_reader *reader, size_t size)
{
  if (size > cp_reader_left (reader))
    {
      cp_reader_fail (reader);
      size = 0;
    }
  struct cp_bytes bytes = { reader->next, size };
  if (size)
    reader->next += size;
  return bytes;
}

uint32_t
cp_read_u32 (struct cp_reader *reader)
{
  struct cp_bytes bytes = cp_read_bytes (reader, sizeof (uint32_t));
  return bytes.size ? cp_load32 (bytes.data) : 0;
}

uint64_t
cp_read_u64 (struct cp_reader *reader)
{
  struct cp_bytes bytes = cp_read_bytes (reader, sizeof (uint64_t));
  return bytes.size ? cp_load64 (bytes.data) : 0;
}

uint64_t
cp_read_long_varint (struct cp_reader *reader)
{
  uint64_t value = 0;
  const unsigned char *next = reader->next;
  for (unsigned shift = 0; next != reader->end && (shift < 63 || *next <= 1); shift += 7)
    {
      value |= (uint64_t)(*next & 0x7f) << shift;
      if (*next++ < 0x80)
        {
          reader->next = next;
          return value;
        }
    }
  cp_reader_fail (reader);
  return 0;
}

uint64_t
cp_read_bounded (struct cp_reader *reader, uint64_t limit)
{
  uint64_t value = cp_read_varint (reader);
  if (value <= limit)
    return value;
  cp_reader_fail (reader);
  return 0;
}

struct cp_bytes
cp_read_string (struct cp_reader *reader)
{
  return cp_read_bytes (reader, cp_read_varint (reader));
}

unsigned char *
cp_writer_reserve (struct cp_writer *writer, size_t size)
{
  if (size >= writer->capacity - writer->size)
    {
      size_t capacity = writer->capacity + writer->size + size + 64;
      unsigned char *data = cp_pool_grow (writer->pool, writer->data, writer->capacity, capacity);
      if (!data)
        return NULL;
      writer->data = data;
      writer->capacity = capacity;
    }
  return writer->data + writer->size;
}

void
cp_write_bytes (struct cp_writer *writer, const void *data, size_t size)
{
  unsigned char *to = cp_writer_reserve (writer, size);
  if (to && size)
    {
      __builtin_memcpy (to, data, size);
      writer->size += size;
    }
}

void
cp_write_u32 (struct cp_writer *writer, uint32_t value)
{
  cp_write_bytes (writer, &value, sizeof value);
}

void
cp_write_u64 (struct cp_writer *writer, uint64_t value)
{
  cp_write_bytes (writer, &value, sizeof value);
}

void
cp_write_varint (struct cp_writer *writer, uint64_t value)
{
  unsigned char *to = cp_writer_reserve (writer, CP_VARINT_MAX);
  if (to)
    writer->size = cp_put_varint (to, value) - writer->data;
}

void
cp_write_string (struct cp_writer *writer, struct cp_bytes text)
{
  cp_write_varint (writer, text.size);
  cp_write_bytes (writer, text.data, text.size);
}
