/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "pieces.h"
#include "support/parallel.h"

constexpr int MAX_DIGITS = 20;

struct work
{
  const struct coverage *coverage;
  piece_writer *write;
  const void *data;
  GPtrArray *pieces;
};

static void
write_piece (size_t index, void *data)
{
  const struct work *work = data;
  work->pieces->pdata[index] = g_string_new (NULL);
  work->write (work->pieces->pdata[index], work->coverage->files->pdata[index], work->data);
}

static void
free_piece (void *piece)
{
  g_string_free (piece, true);
}

GPtrArray *
write_pieces (const struct coverage *coverage, piece_writer *write, const void *data)
{
  struct work work = { coverage, write, data, g_ptr_array_new_with_free_func (free_piece) };
  g_ptr_array_set_size (work.pieces, coverage->files->len);
  parallel_for_long_jobs ("writing the report", work.pieces->len, write_piece, &work);
  return work.pieces;
}

static void
reserve (GString *text, size_t more)
{
  size_t length = text->len;
  if (length + more >= text->allocated_len)
    g_string_truncate (g_string_set_size (text, length + more), length);
}

void
append_pieces (GString *text, const struct coverage *coverage, piece_writer *write,
               const void *data)
{
  g_autoptr (GPtrArray) pieces = write_pieces (coverage, write, data);
  size_t size = 0;
  for (EACH (GString, piece, pieces))
    size += piece->len;
  reserve (text, size);
  for (EACH (GString, piece, pieces))
    g_string_append_len (text, piece->str, piece->len);
}

void
append_number (GString *text, const char *before, uint64_t number)
{
  char digits[MAX_DIGITS];
  size_t count = 0;
  do
    digits[count++] = '0' + number % 10;
  while ((number /= 10) > 0);
  reserve (text, strlen (before) + count);
  char *end = stpcpy (text->str + text->len, before);
  while (count > 0)
    *end++ = digits[--count];
  *end = '\0';
  text->len = end - text->str;
}
