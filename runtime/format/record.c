/* The file header, the module index and the writing of frames.  SPDX-License-Identifier: MIT-0  */
#include "record.h"
#include "base/heat.h"
#include "base/hash.h"

#define LANES 4

/* Independent lanes keep the multiplier busy, which cp_hash alone cannot.  */
CP_OFTEN uint32_t
cp_checksum (const void *data, size_t size)
{
  const unsigned char *bytes = data;
  uint64_t lanes[LANES + 1] = { size, size, size, size };
  for (; size >= LANES * 8; size -= LANES * 8, bytes += LANES * 8)
#pragma GCC unroll 4
    for (size_t i = 0; i < LANES; i++)
      {
        uint64_t product = (lanes[i] ^ cp_load64 (bytes + 8 * i)) * 0xd6e8feb86659fd93u;
        lanes[i] = product ^ product >> 29;
      }
  lanes[LANES] = cp_hash (bytes, size);
  return cp_hash (lanes, sizeof lanes);
}

static struct cp_header
blank_header (uint32_t slot_count)
{
  struct cp_header header = { .version = CP_FORMAT_VERSION, .slot_count = slot_count };
  __builtin_memcpy (header.magic, CP_MAGIC, CP_MAGIC_SIZE);
  return header;
}

static uint32_t
header_check (const struct cp_header *header)
{
  return cp_checksum (header, offsetof (struct cp_header, check));
}

enum cp_status
cp_header_parse (struct cp_header *header, struct cp_bytes file)
{
  *header = blank_header (0);
  if (file.size)
    __builtin_memcpy (header, file.data, file.size < sizeof *header ? file.size : sizeof *header);
  if (cp_load64 (header->magic) != cp_load64 (CP_MAGIC))
    return CP_FOREIGN;
  if (header->version != CP_FORMAT_VERSION)
    return header->version == 1 ? CP_OLDER : CP_NEWER;
  if (file.size < sizeof *header)
    return CP_EMPTY;
  if (header->check != header_check (header) || header->slot_count < CP_INITIAL_SLOTS
      || (header->slot_count & (header->slot_count - 1))
      || header->folded_size < cp_records_offset (header->slot_count))
    return CP_BAD_HEADER;
  return CP_OK;
}

void
cp_header_write (struct cp_writer *writer, uint32_t slot_count, uint64_t id)
{
  size_t size = cp_records_offset (slot_count);
  unsigned char *to = cp_writer_reserve (writer, size);
  if (!to)
    return;
  __builtin_memset (to, 0, size);
  *(struct cp_header *)to = blank_header (slot_count);
  ((struct cp_header *)to)->id = id;
  writer->size = size;
  cp_header_seal (writer);
}

void
cp_header_seal (struct cp_writer *writer)
{
  if (writer->size < sizeof (struct cp_header))
    return;
  struct cp_header *header = (struct cp_header *)writer->data;
  header->folded_size = writer->size;
  if (!header->id && writer->size > cp_records_offset (header->slot_count))
    header->id = cp_hash (writer->data, writer->size) | 1;
  header->check = header_check (header);
}

size_t
cp_bucket_slot (const unsigned char *bucket, uint64_t module_id)
{
  /* A full bucket gives up a slot, which only costs that module a second description.  */
  size_t chosen = (module_id >> 32) % CP_BUCKET_SLOTS;
  for (size_t slot = CP_BUCKET_SLOTS; slot-- > 0;)
    {
      uint64_t id = cp_load64 (bucket + slot * sizeof id);
      if (id == module_id)
        return slot * sizeof id;
      if (!id)
        chosen = slot;
    }
  return chosen * sizeof module_id;
}

size_t
cp_record_begin (struct cp_writer *writer)
{
  size_t start = writer->size;
  if (cp_writer_reserve (writer, sizeof (struct cp_frame)))
    writer->size += sizeof (struct cp_frame);
  return start;
}

void
cp_record_end (struct cp_writer *writer, size_t start, unsigned type)
{
  size_t body_size = writer->size - start - sizeof (struct cp_frame);
  cp_write_varint (writer, 0);
  writer->pool->failed |= body_size > UINT32_MAX;
  if (writer->pool->failed)
    return;
  struct cp_frame frame = { .type = type, .body_size = body_size };
  __builtin_memcpy (frame.marker, CP_MARKER, CP_MARKER_SIZE);
  frame.body_check = cp_checksum (writer->data + start + sizeof frame, body_size);
  frame.check = cp_checksum (&frame, offsetof (struct cp_frame, check));
  __builtin_memcpy (writer->data + start, &frame, sizeof frame);
}
