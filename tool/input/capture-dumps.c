/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "capture-dumps.h"
#include "abi/bare.h"
#include "files.h"
#include <zlib.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
constexpr int LINE_DIGITS = CP_DUMP_LINE_BYTES / 3 * 4;

static const char no_beginning[] = "lacks its beginning";

/* Where a line's bytes begin among those of all lines.  */
struct line_start
{
  size_t offset;
  size_t line, offset_in_capture;
};

/* The offset of the first MARK from FROM on, or the size.  */
static size_t
find_mark (struct cp_bytes bytes, size_t from, const char *mark)
{
  const unsigned char *found
      = from < bytes.size ? memmem (bytes.data + from, bytes.size - from, mark, strlen (mark))
                          : NULL;
  return found ? (size_t)(found - bytes.data) : bytes.size;
}

/* WORDS may be null.  */
static bool
read_words (struct cp_reader *reader, uint64_t *words, uint64_t count)
{
  for (uint64_t at = 0;;)
    {
      uint64_t value = cp_read_varint (reader), length = value ? 1 : cp_read_varint (reader);
      if (length == 0 || length > count - at)
        return length == 0 && !reader->failed;
      if (words)
        words[at] = value;
      at += length;
    }
}

bool
dump_words (const struct dump *dump, uint64_t *words, size_t count)
{
  struct cp_reader reader = cp_reader_over (shared_bytes (dump->counters));
  return read_words (&reader, words, count);
}

/* Returns the size of the dump that BYTES start with, or 0 if it is not whole.  */
static size_t
parse_dump (struct cp_bytes bytes, struct dump *dump)
{
  struct cp_reader reader = cp_reader_over (bytes);
  cp_read_bytes (&reader, CP_DUMP_MARK_SIZE);
  uint64_t version = cp_read_varint (&reader);
  dump->build_id = cp_read_varint (&reader);
  dump->sequence = cp_read_varint (&reader);
  dump->series = cp_read_varint (&reader);
  const unsigned char *counters = reader.next;
  bool well_formed = read_words (&reader, NULL, UINT32_MAX);
  size_t counters_size = reader.next - counters, checked = reader.next - bytes.data;
  uint32_t check = cp_read_u32 (&reader);
  if (!well_formed
      || cp_bytes_compare (cp_read_bytes (&reader, CP_DUMP_MARK_SIZE), cp_text (CP_DUMP_END)) != 0
      || check != crc32_z (0, bytes.data, checked))
    return 0;
  if (version != CP_BARE_VERSION)
    dump->problem = "was sent by another version of compactprof-bare.c";
  if (dump->sequence == 0)
    dump->series = check;
  dump->counters = g_bytes_new (counters, counters_size);
  return reader.next - bytes.data;
}

/* Between raw dumps there may be anything, but the lines of text hold nothing else.  */
static void
scan (struct cp_bytes bytes, bool only_dumps, GArray *dumps)
{
  for (size_t at = 0; at < bytes.size;)
    {
      size_t start = find_mark (bytes, at, CP_DUMP_START);
      size_t stray
          = only_dumps ? at : find_mark ((struct cp_bytes){ bytes.data, start }, at, CP_DUMP_END);
      if (stray < start)
        g_array_append_vals (dumps, &(struct dump){ .offset = stray, .problem = no_beginning }, 1);
      if (start == bytes.size)
        return;

      struct dump dump = { .offset = start };
      size_t size = parse_dump ((struct cp_bytes){ bytes.data + start, bytes.size - start }, &dump);
      if (!size)
        {
          size_t next = find_mark (bytes, start + 1, CP_DUMP_START);
          size_t end = find_mark ((struct cp_bytes){ bytes.data, next }, start, CP_DUMP_END);
          dump.problem = end == next  ? "is cut short"
                         : only_dumps ? "fails its checksum: a line is changed, missing or repeated"
                                      : "fails its checksum; a terminal that changes line ends or "
                                        "drops control codes needs compactprof_write_text";
          size = MIN (end + CP_DUMP_MARK_SIZE, next) - start;
        }
      g_array_append_val (dumps, dump);
      at = start + size;
    }
}

/* Appends the bytes of every tagged line, whatever stands before and after them.  */
static void
decode_lines (struct cp_bytes capture, GByteArray *bytes, GArray *starts)
{
  /* Serial lines add zero bytes, and so does saving as UTF-16.  */
  g_autofree char *text = g_malloc (capture.size + 1);
  char *end = text;
  for (size_t i = 0; i < capture.size; i++)
    if (capture.data[i])
      *end++ = capture.data[i];
  *end = 0;

  size_t line = 1, offset = 0;
  const char *counted = text;
  for (const char *at = text; (at = strstr (at, CP_DUMP_TAG));)
    {
      for (; counted < at; offset++)
        if (capture.data[offset])
          {
            line += *counted == '\n' || (*counted == '\r' && !strchr ("\r\n", counted[1]));
            counted++;
          }
      g_array_append_vals (starts, &(struct line_start){ bytes->len, line, offset }, 1);
      at += strlen (CP_DUMP_TAG);
      unsigned char decoded[CP_DUMP_LINE_BYTES + 3] = "";
      size_t size = g_base64_decode_step (at, MIN (strspn (at, BASE64_DIGITS), LINE_DIGITS),
                                          decoded, &(int){ 0 }, &(unsigned){ 0 });
      /* A line that was cut at its tag must still be noticed.  */
      g_byte_array_append (bytes, decoded, MAX (size, 1));
    }
}

static void
clear_dump (void *dump)
{
  g_bytes_unref (((struct dump *)dump)->counters);
}

static int
by_offset (const void *a, const void *b)
{
  return COMPARE (((const struct dump *)a)->offset, ((const struct dump *)b)->offset);
}

GArray *
find_dumps (struct cp_bytes capture)
{
  GArray *dumps = g_array_new (false, false, sizeof (struct dump));
  g_array_set_clear_func (dumps, clear_dump);
  g_autoptr (GByteArray) decoded = g_byte_array_new ();
  g_autoptr (GArray) starts = g_array_new (false, false, sizeof (struct line_start));
  decode_lines (capture, decoded, starts);
  scan (buffer_bytes (decoded), true, dumps);
  size_t next = 0;
  for (EACH_ELEMENT (struct dump, dump, dumps))
    {
      while (next < starts->len
             && g_array_index (starts, struct line_start, next).offset <= dump->offset)
        next++;
      const struct line_start *start = &g_array_index (starts, struct line_start, next - 1);
      dump->line = start->line;
      dump->offset = start->offset_in_capture;
    }
  scan (capture, false, dumps);
  g_array_sort (dumps, by_offset);
  return dumps;
}
