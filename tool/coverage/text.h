/* Sources and patches as lines of text.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TEXT_H
#define TOOL_TEXT_H

#include "model/model.h"

/* Take BYTES, and give them back without a byte order mark, and as UTF-8 if they were UTF-16.  */
GBytes *text_decode (GBytes *bytes);

/* The decoded file, or null with errno set.  *MODIFIED is in nanoseconds since 1970.  */
GBytes *text_read (const char *path, uint64_t *modified);

/* A new array of struct cp_bytes that point into TEXT, without the line ends.  These are LF or CRLF
   and, if LONE_CR_ENDS as it does for GCC but not for diff, CR.  */
GArray *text_lines (GBytes *text, bool lone_cr_ends);

static inline struct cp_bytes
text_bytes (GBytes *text)
{
  struct cp_bytes bytes;
  bytes.data = g_bytes_get_data (text, &bytes.size);
  return bytes;
}

static inline bool
bytes_have_prefix (struct cp_bytes bytes, const char *prefix)
{
  return bytes.size >= strlen (prefix) && memcmp (bytes.data, prefix, strlen (prefix)) == 0;
}

static inline struct cp_bytes
bytes_after (struct cp_bytes bytes, size_t count)
{
  return (struct cp_bytes){ bytes.data + count, bytes.size - count };
}

static inline bool
bytes_contain (struct cp_bytes bytes, const char *part)
{
  return bytes.size > 0 && memmem (bytes.data, bytes.size, part, strlen (part));
}

#endif
