/* SPDX-License-Identifier: MIT-0  */
#include "descriptor.h"
#include "abi/sections.h"

bool
cp_descriptor_next (struct cp_descriptor *descriptor, struct cp_function_shape *shape)
{
  struct cp_reader *reader = &descriptor->functions;
  if (!cp_reader_left (reader))
    return false;
  shape->ident = cp_read_u32 (reader);
  shape->line_checksum = cp_read_u32 (reader);
  shape->cfg_checksum = cp_read_u32 (reader);
  for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
    shape->lengths[kind]
        = descriptor->kinds >> kind & 1 ? cp_read_bounded (reader, CP_UNIT_COUNTERS_MAX) : 0;
  shape->flow = cp_reader_left (&descriptor->flows) ? cp_read_string (&descriptor->flows)
                                                    : (struct cp_bytes){ 0 };
  return true;
}

static bool
holds_zero (struct cp_bytes text)
{
  for (size_t i = 0; i < text.size; i++)
    if (!text.data[i])
      return true;
  return false;
}

/* Checks the functions, and takes the code hash off their end.  */
static bool
finish_parsing (struct cp_descriptor *parsed)
{
  struct cp_descriptor descriptor = *parsed;
  bool has_flows = cp_reader_left (&descriptor.flows);
  uint64_t counters = 0;
  for (uint32_t i = 0; i < descriptor.function_count; i++)
    {
      struct cp_function_shape shape;
      if ((has_flows && !cp_reader_left (&descriptor.flows))
          || !cp_descriptor_next (&descriptor, &shape))
        return false;
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        counters += shape.lengths[kind];
    }
  parsed->functions.end = descriptor.functions.next;
  parsed->code = cp_reader_left (&descriptor.functions) ? cp_read_u64 (&descriptor.functions) : 0;
  return counters <= CP_UNIT_COUNTERS_MAX && cp_reader_finished (&descriptor.functions)
         && cp_reader_finished (&descriptor.flows);
}

bool
cp_descriptor_parse (struct cp_descriptor *descriptor, struct cp_bytes bytes)
{
  descriptor->flows = cp_reader_over (bytes);
  struct cp_bytes shape = cp_read_string (&descriptor->flows);
  descriptor->hash = cp_hash (shape.data, shape.size);
  descriptor->functions = cp_reader_over (shape);

  struct cp_reader *reader = &descriptor->functions;
  descriptor->version = cp_read_bounded (reader, UINT32_MAX);
  descriptor->checksum = cp_read_bounded (reader, UINT32_MAX);
  descriptor->name = cp_read_string (reader);
  descriptor->kinds = cp_read_bounded (reader, (1u << CP_KIND_COUNT) - 1);
  descriptor->function_count = cp_read_bounded (reader, UINT32_MAX);
  return !holds_zero (descriptor->name) && finish_parsing (descriptor);
}

uint64_t
cp_descriptor_write (struct cp_writer *writer, const struct cp_descriptor *descriptor,
                     const struct cp_function_shape *functions)
{
  struct cp_writer shape = { .pool = writer->pool };
  cp_write_varint (&shape, descriptor->version);
  cp_write_varint (&shape, descriptor->checksum);
  cp_write_string (&shape, descriptor->name);
  cp_write_varint (&shape, descriptor->kinds);
  cp_write_varint (&shape, descriptor->function_count);
  bool has_flows = false;
  for (uint32_t i = 0; i < descriptor->function_count; i++)
    {
      cp_write_u32 (&shape, functions[i].ident);
      cp_write_u32 (&shape, functions[i].line_checksum);
      cp_write_u32 (&shape, functions[i].cfg_checksum);
      for (unsigned kind = 0; kind < CP_KIND_COUNT; kind++)
        if (descriptor->kinds >> kind & 1)
          cp_write_varint (&shape, functions[i].lengths[kind]);
      has_flows |= functions[i].flow.size > 0;
    }
  if (descriptor->code)
    cp_write_u64 (&shape, descriptor->code);
  cp_write_string (writer, cp_written (&shape));
  for (uint32_t i = 0; has_flows && i < descriptor->function_count; i++)
    cp_write_string (writer, functions[i].flow);
  return cp_hash (shape.data, shape.size);
}

bool
cp_unit_entry_next (struct cp_reader *section, struct cp_unit_entry *entry)
{
  if (!cp_reader_left (section))
    return false;
  size_t size = cp_read_u32 (section);
  struct cp_reader reader = cp_reader_over (cp_read_bytes (section, size - sizeof (uint32_t)));
  entry->stamp = cp_read_u32 (&reader);
  entry->hash = cp_read_u64 (&reader);
  entry->directory = cp_read_string (&reader);
  entry->descriptor = cp_read_bytes (&reader, cp_reader_left (&reader));
  if (reader.failed)
    cp_reader_fail (section);
  return !section->failed;
}

void
cp_unit_entry_write (struct cp_writer *writer, const struct cp_unit_entry *entry)
{
  struct cp_writer body = { .pool = writer->pool };
  cp_write_u32 (&body, entry->stamp);
  cp_write_u64 (&body, entry->hash);
  cp_write_string (&body, entry->directory);
  cp_write_bytes (&body, entry->descriptor.data, entry->descriptor.size);
  cp_write_u32 (writer, sizeof (uint32_t) + body.size);
  cp_write_bytes (writer, body.data, body.size);
}
