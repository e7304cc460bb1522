/* SPDX-License-Identifier: MIT-0  */
#include "run.h"
#include "base/hash.h"
#include "record.h"

/* The strings of a key, in the record's order.  */
static const unsigned char key_strings[]
    = { offsetof (struct cp_run, label),   offsetof (struct cp_run, variables),
        offsetof (struct cp_run, prefix),  offsetof (struct cp_run, directory),
        offsetof (struct cp_run, program), offsetof (struct cp_run, extension) };

static struct cp_bytes *
key_string (const struct cp_run *run, size_t index)
{
  return (struct cp_bytes *)((uintptr_t)run + key_strings[index]);
}

uint64_t
cp_run_key_hash (const struct cp_run *run)
{
  uint64_t hash = cp_mix (run->generation) + run->prefix_strip;
  for (size_t i = 0; i < sizeof key_strings; i++)
    hash = cp_mix (hash) + cp_hash (key_string (run, i)->data, key_string (run, i)->size);
  return hash;
}

bool
cp_same_run_key (const struct cp_run *a, const struct cp_run *b)
{
  for (size_t i = 0; i < sizeof key_strings; i++)
    if (cp_bytes_compare (*key_string (a, i), *key_string (b, i)) != 0)
      return false;
  return a->module_id == b->module_id && a->generation == b->generation
         && a->prefix_strip == b->prefix_strip;
}

struct cp_run
cp_copy_run_key (struct cp_pool *pool, const struct cp_run *run)
{
  struct cp_run key = { .module_id = run->module_id,
                        .generation = run->generation,
                        .prefix_strip = run->prefix_strip };
  for (size_t i = 0; i < sizeof key_strings; i++)
    *key_string (&key, i) = cp_bytes_copy (pool, *key_string (run, i));
  return key;
}

static void
put_receipt (struct cp_writer *writer, uint64_t live_id, uint64_t part, uint64_t sequence)
{
  cp_write_varint (writer, live_id);
  cp_write_varint (writer, part);
  /* The final sequence number wraps around to the shortest varint.  */
  cp_write_varint (writer, sequence + 1);
}

static struct cp_receipt
take_receipt (struct cp_reader *reader)
{
  struct cp_receipt receipt;
  receipt.live_id = cp_read_varint (reader);
  receipt.part = cp_read_varint (reader);
  receipt.sequence = cp_read_varint (reader) - 1;
  return receipt;
}

void
cp_write_run_head (struct cp_writer *writer, const struct cp_run *run)
{
  cp_write_u64 (writer, run->module_id);
  for (size_t i = 0; i < sizeof key_strings; i++)
    cp_write_string (writer, *key_string (run, i));
  cp_write_varint (writer, run->prefix_strip);
  cp_write_varint (writer, run->runs);
  cp_write_varint (writer, run->sum_max);
  cp_write_u64 (writer, run->newest);
  cp_write_varint (writer, run->newest - run->oldest);
  cp_write_varint (writer, run->lost);
  put_receipt (writer, run->live_id, run->part, run->sequence);
}

bool
cp_read_run_head (struct cp_reader *reader, struct cp_run *run)
{
  run->module_id = cp_read_u64 (reader);
  run->generation = 0;
  for (size_t i = 0; i < sizeof key_strings; i++)
    *key_string (run, i) = cp_read_string (reader);
  run->prefix_strip = cp_read_varint (reader);
  run->runs = cp_read_varint (reader);
  run->sum_max = cp_read_varint (reader);
  run->newest = cp_read_u64 (reader);
  run->oldest = run->newest - cp_read_varint (reader);
  run->lost = cp_read_bounded (reader, 1);
  struct cp_receipt receipt = take_receipt (reader);
  run->live_id = receipt.live_id;
  run->part = receipt.part;
  run->sequence = receipt.sequence;
  return !reader->failed;
}

bool
cp_read_receipt (struct cp_reader *reader, struct cp_receipt *receipt)
{
  *receipt = take_receipt (reader);
  return cp_reader_finished (reader);
}

void
cp_write_run_record (struct cp_writer *writer, const struct cp_run *run, struct cp_counts *counts)
{
  size_t start = cp_record_begin (writer);
  cp_write_run_head (writer, run);
  if (counts)
    cp_counts_write (writer, counts);
  cp_record_end (writer, start, CP_RECORD_RUN);
}

void
cp_write_receipt_record (struct cp_writer *writer, uint64_t live_id, uint64_t part,
                         uint64_t sequence)
{
  size_t start = cp_record_begin (writer);
  put_receipt (writer, live_id, part, sequence);
  cp_record_end (writer, start, CP_RECORD_RECEIPT);
}
