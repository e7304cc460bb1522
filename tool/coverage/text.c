/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "text.h"
#include "input/files.h"
#include "support/clock.h"

#define UTF8_MARK "\xef\xbb\xbf"

GBytes *
text_decode (GBytes *bytes)
{
  g_autoptr (GBytes) original = bytes;
  struct cp_bytes all = text_bytes (bytes);
  if (bytes_have_prefix (all, UTF8_MARK))
    return g_bytes_new_from_bytes (bytes, strlen (UTF8_MARK), all.size - strlen (UTF8_MARK));
  size_t size;
  char *converted
      = bytes_have_prefix (all, "\xff\xfe") || bytes_have_prefix (all, "\xfe\xff")
            ? g_convert ((const char *)all.data, all.size, "UTF-8", "UTF-16", NULL, &size, NULL)
            : NULL;
  return converted ? g_bytes_new_take (converted, size) : g_steal_pointer (&original);
}

GBytes *
text_read (const char *path, uint64_t *modified)
{
  g_autoptr (GByteArray) buffer = g_byte_array_new ();
  struct stat status;
  if (!read_file (path, buffer, &status))
    return NULL;
  *modified = nanoseconds (status.st_mtim);
  return text_decode (g_byte_array_free_to_bytes (g_steal_pointer (&buffer)));
}

GArray *
text_lines (GBytes *text, bool lone_cr_ends)
{
  GArray *lines = g_array_new (false, false, sizeof (struct cp_bytes));
  struct cp_bytes rest = text_bytes (text);
  lone_cr_ends = lone_cr_ends && bytes_contain (rest, "\r");
  while (rest.size > 0)
    {
      size_t size = 0;
      if (lone_cr_ends)
        while (size < rest.size && rest.data[size] != '\n'
               && (rest.data[size] != '\r' || bytes_have_prefix (bytes_after (rest, size), "\r\n")))
          size++;
      else
        size = ((const unsigned char *)memchr (rest.data, '\n', rest.size) ?: rest.data + rest.size)
               - rest.data;
      struct cp_bytes line = { rest.data, size - (size > 0 && rest.data[size - 1] == '\r') };
      g_array_append_val (lines, line);
      rest = bytes_after (rest, MIN (size + 1, rest.size));
    }
  return lines;
}
