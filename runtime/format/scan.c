/* Finding a file's whole records, and telling what went wrong between them.  A header may also
   stand between records, so that profiles can be concatenated or written to a pipe.
   SPDX-License-Identifier: MIT-0  */
#include "scan.h"

static struct cp_bytes
rest_of (const struct cp_scan *scan, size_t offset)
{
  return (struct cp_bytes){ scan->file.data + offset, scan->file.size - offset };
}

static bool
frame_at (const struct cp_scan *scan, size_t offset, struct cp_frame *frame)
{
  if (scan->file.size - offset < sizeof *frame)
    return false;
  __builtin_memcpy (frame, scan->file.data + offset, sizeof *frame);
  return __builtin_memcmp (frame->marker, CP_MARKER, CP_MARKER_SIZE) == 0
         && frame->check == cp_checksum (frame, offsetof (struct cp_frame, check));
}

/* Headers and frames begin with the same byte.  */
static bool
may_start_at (const struct cp_scan *scan, size_t offset)
{
  return scan->file.data[offset] == (unsigned char)CP_MARKER[0];
}

/* The first frame or header from OFFSET on, or else LIMIT or the file's end.  */
static size_t
next_start (const struct cp_scan *scan, size_t offset, size_t limit)
{
  struct cp_frame frame;
  struct cp_header header;
  if (limit > scan->file.size)
    limit = scan->file.size;
  for (; offset < limit; offset++)
    if (may_start_at (scan, offset)
        && (frame_at (scan, offset, &frame)
            || cp_header_parse (&header, rest_of (scan, offset)) == CP_OK))
      return offset;
  return limit;
}

enum cp_status
cp_scan_start (struct cp_scan *scan, struct cp_bytes file)
{
  *scan = (struct cp_scan){ .file = file };
  struct cp_header header;
  enum cp_status status = cp_header_parse (&header, file);
  if (status == CP_OK && cp_header_unfinished (&header, file.size))
    return CP_EMPTY;
  if (status == CP_BAD_HEADER
      || (status == CP_FOREIGN && next_start (scan, 0, file.size) < file.size))
    return CP_OK;
  return status;
}

/* Whether the bytes from FIRST to END are frames that were each cut short.  */
static bool
torn_frames (const struct cp_scan *scan, size_t first, size_t end)
{
  for (size_t start = first, offset = first; offset < end; offset++)
    if (may_start_at (scan, offset))
      start = offset;
    else if (offset == first || offset - start + 1 >= sizeof (struct cp_frame))
      return false;
  return true;
}

/* Where the frame starts that was cut short and yet reaches END, or else END.  */
static size_t
torn_frame_before (const struct cp_scan *scan, size_t body, size_t end)
{
  for (size_t back = 1; back < sizeof (struct cp_frame) && back <= end - body; back++)
    if (!__builtin_memcmp (scan->file.data + end - back, CP_MARKER,
                           back < CP_MARKER_SIZE ? back : CP_MARKER_SIZE)
        && torn_frames (scan, end - back, next_start (scan, end, SIZE_MAX)))
      return end - back;
  return end;
}

static void
take_record (struct cp_scan *scan, const struct cp_frame *frame, struct cp_record *record)
{
  size_t body = scan->offset + sizeof *frame, end = body + frame->body_size + 1;
  record->type = frame->type;
  record->size = end - scan->offset;

  /* Looking for the next start first keeps overlapping claims from being summed many times.  */
  if (end <= scan->file.size
      && (scan->offset >= scan->suspect_end || next_start (scan, body, end) == end))
    {
      if (!scan->file.data[end - 1]
          && cp_checksum (scan->file.data + body, frame->body_size) == frame->body_check)
        {
          record->body = (struct cp_bytes){ scan->file.data + body, frame->body_size };
          return;
        }
      if (scan->suspect_end < end)
        scan->suspect_end = end;
    }
  /* The frame's own last bytes may be those of the next, if they happen to match.  */
  size_t next = next_start (scan, scan->offset + 1, end);
  if (next == end)
    next = torn_frame_before (scan, body, end);
  record->damage = next < end ? CP_TORN : CP_BAD_CHECKSUM;
  record->size = next - scan->offset;
}

/* Steps over a header and its index.  False if the index is cut short.  */
static bool
take_header (struct cp_scan *scan, const struct cp_header *header)
{
  size_t records = scan->offset + cp_records_offset (header->slot_count);
  scan->folded_end = header->folded_size < SIZE_MAX - scan->offset
                         ? scan->offset + header->folded_size
                         : SIZE_MAX;
  scan->headers++;
  scan->offset = next_start (scan, scan->offset + sizeof *header, records);
  return scan->offset == records;
}

static bool
report_truncation (struct cp_scan *scan, struct cp_record *record)
{
  *record = (struct cp_record){ .damage = CP_TRUNCATED,
                                .number = scan->number + 1,
                                .offset = scan->offset };
  if (scan->folded_end > scan->offset)
    record->size = scan->folded_end - scan->offset;
  scan->folded_end = 0;
  return true;
}

bool
cp_scan_next (struct cp_scan *scan, struct cp_record *record)
{
  for (;;)
    {
      if (scan->offset == scan->folded_end)
        scan->folded_end = 0;
      struct cp_header header;
      bool at_header = cp_header_parse (&header, rest_of (scan, scan->offset)) == CP_OK;
      bool at_end = scan->offset == scan->file.size;
      if (scan->folded_end && (at_header || at_end || scan->offset > scan->folded_end))
        return report_truncation (scan, record);
      if (at_end)
        return false;
      if (!at_header)
        break;
      if (!take_header (scan, &header))
        return report_truncation (scan, record);
    }

  *record = (struct cp_record){ .number = ++scan->number, .offset = scan->offset };
  struct cp_frame frame;
  if (frame_at (scan, scan->offset, &frame))
    take_record (scan, &frame, record);
  else
    {
      size_t end = next_start (scan, scan->offset + 1, SIZE_MAX);
      record->damage
          = scan->offset > 0 && torn_frames (scan, scan->offset, end) ? CP_TORN : CP_GARBAGE;
      record->size = end - scan->offset;
    }
  scan->offset += record->size;

  /* The folded part was written whole, so nothing in it is merely torn.  */
  if (record->damage == CP_TORN && scan->folded_end)
    {
      record->damage = CP_TRUNCATED;
      scan->folded_end = 0;
    }
  else if (record->damage != CP_WHOLE && scan->offset > scan->folded_end)
    scan->folded_end = 0;
  return true;
}
