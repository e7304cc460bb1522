/* Whole records are rewritten in today's format, and read as such.  Format 1 had the same checksum,
   descriptors and encoding of counts, and differed thus:
     header   magic, u32 version 1, u32 slots, u64 folded size, u32 checksum, u32; then the slots
     frame    marker 89 cf b1
     run      u64 module id, string label, string variables, varint runs, varint sum_max, u64
   newest, varint newest less oldest, varint lost, varint live id, varint sequence, the counts
     receipt  varint live id, varint sequence
     loss     varint torn, varint damaged, varint bytes
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "profile.h"

#define MARKER "\x89\xcf\xb1"
constexpr int MARKER_SIZE = 3;
constexpr int HEADER_SIZE = 32;
constexpr int HEADER_CHECK_AT = 24;
constexpr int FRAME_SIZE = 16;
constexpr int FRAME_CHECK_AT = 12;
constexpr int FIRST_SLOTS = 64;

enum
{
  UNIT = 1,
  MODULE,
  RUN,
  RECEIPT,
  LOSS
};

struct translation
{
  struct cp_bytes file;
  size_t offset, number;
  uint64_t folded_end;
  struct cp_writer records;
  struct cp_loss loss;
  const struct cp_read_options *options;
};

static bool
header_at (struct cp_bytes file, size_t offset)
{
  const unsigned char *at = file.data + offset;
  return file.size - offset >= HEADER_SIZE && memcmp (at, CP_MAGIC, CP_MAGIC_SIZE) == 0
         && cp_load32 (at + 8) == 1
         && cp_load32 (at + HEADER_CHECK_AT) == cp_checksum (at, HEADER_CHECK_AT);
}

static bool
newer_header_at (struct cp_bytes file, size_t offset)
{
  struct cp_header header;
  return cp_header_parse (&header, (struct cp_bytes){ file.data + offset, file.size - offset })
         == CP_OK;
}

static bool
frame_at (struct cp_bytes file, size_t offset)
{
  const unsigned char *at = file.data + offset;
  return file.size - offset >= FRAME_SIZE && memcmp (at, MARKER, MARKER_SIZE) == 0
         && cp_load32 (at + FRAME_CHECK_AT) == cp_checksum (at, FRAME_CHECK_AT);
}

/* The first frame or header from OFFSET on, or else LIMIT or the file's end.  */
static size_t
next_start (struct cp_bytes file, size_t offset, size_t limit)
{
  for (limit = MIN (limit, file.size); offset < limit; offset++)
    if (file.data[offset] == (unsigned char)MARKER[0]
        && (frame_at (file, offset) || header_at (file, offset) || newer_header_at (file, offset)))
      return offset;
  return limit;
}

static bool
translate_run (struct cp_writer *writer, struct cp_reader *body)
{
  struct cp_run run = { .module_id = cp_read_u64 (body), .part = FORMAT1_PART };
  run.label = cp_read_string (body);
  run.variables = cp_read_string (body);
  run.runs = cp_read_varint (body);
  run.sum_max = cp_read_varint (body);
  run.newest = cp_read_u64 (body);
  run.oldest = run.newest - cp_read_varint (body);
  run.lost = cp_read_bounded (body, 1);
  run.live_id = cp_read_varint (body);
  run.sequence = cp_read_varint (body);
  if (body->failed)
    return false;
  size_t start = cp_record_begin (writer);
  cp_write_run_head (writer, &run);
  cp_write_bytes (writer, body->next, cp_reader_left (body));
  cp_record_end (writer, start, CP_RECORD_RUN);
  return true;
}

static bool
translate_receipt (struct cp_writer *writer, struct cp_reader *body)
{
  uint64_t live_id = cp_read_varint (body), sequence = cp_read_varint (body);
  if (cp_reader_finished (body))
    cp_write_receipt_record (writer, live_id, FORMAT1_PART, sequence);
  return cp_reader_finished (body);
}

static bool
translate_record (struct cp_writer *writer, unsigned type, struct cp_bytes bytes)
{
  struct cp_reader body = cp_reader_over (bytes);
  if (type == RUN)
    return translate_run (writer, &body);
  if (type == RECEIPT)
    return translate_receipt (writer, &body);
  if (type != UNIT && type != MODULE && type != LOSS)
    return false;
  size_t start = cp_record_begin (writer);
  cp_write_bytes (writer, bytes.data, bytes.size);
  if (type == LOSS)
    cp_write_varint (writer, 0);
  cp_record_end (writer, start,
                 type == UNIT     ? CP_RECORD_UNIT
                 : type == MODULE ? CP_RECORD_MODULE
                                  : CP_RECORD_LOSS);
  return true;
}

static void
skip (struct translation *t, enum cp_damage damage, size_t size)
{
  /* The folded part was written whole, so nothing in it is merely torn.  */
  if (damage == CP_TORN && t->offset < t->folded_end)
    damage = CP_TRUNCATED;
  if (damage == CP_TRUNCATED)
    t->folded_end = 0;
  ++*(damage == CP_TORN ? &t->loss.torn : &t->loss.damaged);
  t->loss.bytes += size;
  if (t->options->skipped)
    t->options->skipped (t->options->context, &(struct cp_record){ .damage = damage,
                                                                   .number = t->number,
                                                                   .offset = t->offset,
                                                                   .size = size });
  t->offset += size;
}

static void
take_record (struct translation *t)
{
  const unsigned char *frame = t->file.data + t->offset;
  struct cp_bytes body = { frame + FRAME_SIZE, cp_load32 (frame + 4) };
  size_t size = FRAME_SIZE + body.size + 1, end = t->offset + size;
  size_t next = next_start (t->file, t->offset + 1, end);
  if (next < end)
    skip (t, CP_TORN, next - t->offset);
  else if (frame[size - 1] || cp_checksum (body.data, body.size) != cp_load32 (frame + 8))
    skip (t, CP_BAD_CHECKSUM, size);
  else if (!translate_record (&t->records, frame[3], body))
    skip (t, CP_MALFORMED, size);
  else
    t->offset = end;
}

static void
take_other_bytes (struct translation *t)
{
  size_t size = next_start (t->file, t->offset + 1, SIZE_MAX) - t->offset;
  bool torn_frame = t->offset > 0 && size < FRAME_SIZE
                    && memcmp (t->file.data + t->offset, MARKER, MIN (size, MARKER_SIZE)) == 0;
  skip (t, torn_frame ? CP_TORN : CP_GARBAGE, size);
}

static void
take_header (struct translation *t)
{
  const unsigned char *header = t->file.data + t->offset;
  uint64_t folded_size = cp_load64 (header + 16);
  t->folded_end = t->offset + MIN (folded_size, SIZE_MAX - t->offset);
  t->offset = next_start (t->file, t->offset + HEADER_SIZE,
                          t->offset + HEADER_SIZE + cp_load32 (header + 12) * sizeof (uint64_t));
}

static void
copy_newer_profile (struct translation *t)
{
  size_t end = t->offset + 1;
  while (end < t->file.size && !header_at (t->file, end))
    end++;
  cp_write_bytes (&t->records, t->file.data + t->offset, end - t->offset);
  cp_write_mark_record (&t->records, 0);
  t->offset = end;
}

static void
translate_file (struct translation *t)
{
  for (;;)
    {
      bool at_end = t->offset == t->file.size, at_header = header_at (t->file, t->offset),
           at_newer = newer_header_at (t->file, t->offset);
      if (t->offset < t->folded_end && (at_end || at_header || at_newer))
        skip (t, CP_TRUNCATED, 0);
      if (at_end)
        return;
      t->number += !at_header && !at_newer;
      if (at_header)
        take_header (t);
      else if (at_newer)
        copy_newer_profile (t);
      else if (frame_at (t->file, t->offset))
        take_record (t);
      else
        take_other_bytes (t);
    }
}

static bool
is_unfinished (struct cp_bytes file)
{
  const size_t first_size = HEADER_SIZE + FIRST_SLOTS * sizeof (uint64_t);
  return file.size < HEADER_SIZE
         || (file.size < first_size && cp_load64 (file.data + 16) == first_size);
}

enum cp_status
format1_profile_read (struct cp_profile *profile, struct cp_bytes file,
                      const struct cp_read_options *given)
{
  if (is_unfinished (file))
    return CP_EMPTY;
  struct cp_read_options options = given ? *given : (struct cp_read_options){ 0 };
  options.borrow = options.defer = false;
  struct cp_pool scratch = { 0 };
  struct translation translation = { .file = file, .records.pool = &scratch, .options = &options };
  cp_header_write (&translation.records, CP_INITIAL_SLOTS, 0);
  cp_writer_reserve (&translation.records, file.size);
  translate_file (&translation);
  enum cp_status status = cp_profile_read (profile, cp_written (&translation.records), &options);
  profile->loss.torn += translation.loss.torn;
  profile->loss.damaged += translation.loss.damaged;
  profile->loss.bytes += translation.loss.bytes;
  cp_pool_release (&scratch);
  return status;
}
