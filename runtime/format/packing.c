/* SPDX-License-Identifier: MIT-0  */
#include "packing.h"

#define LONGEST_MATCH (CP_SHORTEST_MATCH + 255)
#define MATCH_HASH_BITS 12

/* More would save little, and slow the compiler down.  */
#define MOST_CANDIDATES 16

/* Chains of the earlier places where the same few bytes may stand.  Places count from 1.  */
struct match_finder
{
  struct cp_bytes text;
  uint32_t *latest, *before;
};

struct match
{
  size_t length, distance;
};

static uint32_t *
chain_for (const struct match_finder *finder, size_t at)
{
  return &finder
              ->latest[cp_load32 (finder->text.data + at) * 0x9e3779b1u >> (32 - MATCH_HASH_BITS)];
}

static void
remember_place (const struct match_finder *finder, size_t at)
{
  if (at + CP_SHORTEST_MATCH > finder->text.size)
    return;
  finder->before[at] = *chain_for (finder, at);
  *chain_for (finder, at) = at + 1;
}

static struct match
longest_match (const struct match_finder *finder, size_t at)
{
  const unsigned char *text = finder->text.data;
  size_t limit = finder->text.size - at < LONGEST_MATCH ? finder->text.size - at : LONGEST_MATCH;
  struct match best = { 0, 0 };
  uint32_t place = limit >= CP_SHORTEST_MATCH ? *chain_for (finder, at) : 0;
  for (int tried = 0; place && tried < MOST_CANDIDATES; tried++, place = finder->before[place - 1])
    {
      size_t length = 0;
      while (length < limit && text[place - 1 + length] == text[at + length])
        length++;
      if (length > best.length)
        best = (struct match){ length, at - (place - 1) };
    }
  return best;
}

void
cp_pack (struct cp_writer *writer, struct cp_bytes plain)
{
  struct match_finder finder
      = { plain, cp_pool_allocate (writer->pool, sizeof (uint32_t) << MATCH_HASH_BITS),
          cp_pool_allocate (writer->pool, sizeof (uint32_t) * plain.size) };
  if (!finder.latest || !finder.before)
    return;
  cp_write_varint (writer, plain.size);
  size_t written = 0;
  for (size_t at = 0; at < plain.size; remember_place (&finder, at++))
    {
      struct match match = at < written ? (struct match){ 0, 0 } : longest_match (&finder, at);
      if (match.length < CP_SHORTEST_MATCH)
        continue;
      const unsigned char length = match.length - CP_SHORTEST_MATCH;
      cp_write_string (writer, (struct cp_bytes){ plain.data + written, at - written });
      cp_write_bytes (writer, &length, 1);
      cp_write_varint (writer, match.distance);
      written = at + match.length;
    }
  if (written < plain.size)
    cp_write_string (writer, (struct cp_bytes){ plain.data + written, plain.size - written });
}

bool
cp_unpack (struct cp_pool *pool, struct cp_bytes packed, struct cp_bytes *plain)
{
  const size_t shortest_step = 3;
  struct cp_reader reader = cp_reader_over (packed);
  size_t size = cp_read_bounded (&reader, packed.size / shortest_step * LONGEST_MATCH), done = 0;
  unsigned char *text = cp_pool_allocate (pool, size);
  while (text && done < size && !reader.failed)
    {
      struct cp_bytes copied = cp_read_bytes (&reader, cp_read_bounded (&reader, size - done));
      for (size_t i = 0; i < copied.size; i++)
        text[done++] = copied.data[i];
      if (done == size)
        break;
      struct cp_bytes length = cp_read_bytes (&reader, 1);
      size_t distance = cp_read_bounded (&reader, done);
      if (!distance || (size_t)length.data[0] + CP_SHORTEST_MATCH > size - done)
        return false;
      for (size_t end = done + length.data[0] + CP_SHORTEST_MATCH; done < end; done++)
        text[done] = text[done - distance];
    }
  *plain = (struct cp_bytes){ text, done };
  return text && cp_reader_finished (&reader);
}
