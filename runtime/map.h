/* Reading a block's map (see abi.h).  SPDX-License-Identifier: MIT-0  */
#ifndef CP_MAP_H
#define CP_MAP_H

#include "abi.h"
#include "format/bytes.h"

/* The rel32 and the longest size.  */
#define CP_MAP_START_SIZE (4 + CP_VARINT_MAX)

struct cp_map
{
  size_t size; /* From the rel32 on.  */
  uint64_t words, flags, unit_count;
  const unsigned char *units;
  struct cp_reader entries;

  /* The current entry.  */
  bool new_function;
  uint64_t unit_hash, function, index, constant, word, next_word;
  unsigned kind;
};

static inline void *
cp_follow (const unsigned char *rel32)
{
  return (void *)((uintptr_t)rel32 + (int32_t)cp_load32 (rel32));
}

/* At most LIMIT bytes are read.  A malformed map has no entries.  */
static inline struct cp_map
cp_map_open (const unsigned char *start, size_t limit)
{
  struct cp_reader reader = cp_reader_over ((struct cp_bytes){ start, limit });
  cp_read_u32 (&reader);
  struct cp_bytes rest = cp_read_string (&reader);
  struct cp_map map = { .size = reader.next - start, .entries = cp_reader_over (rest) };
  uint64_t words_and_flags = cp_read_bounded (&map.entries, rest.size * 4 + 3);
  map.words = words_and_flags / 4;
  map.flags = words_and_flags % 4;
  map.unit_count = cp_read_bounded (&map.entries, rest.size);
  map.units = cp_read_bytes (&map.entries, map.unit_count * CP_MAP_UNIT_SIZE).data;
  if (!map.unit_count)
    cp_reader_fail (&map.entries);
  return map;
}

/* For a map in the running program.  */
static inline struct cp_map
cp_map_open_own (const unsigned char *start)
{
  return cp_map_open (start, UINT32_MAX);
}

static inline bool
cp_map_next (struct cp_map *map)
{
  uint64_t entry = cp_read_varint (&map->entries);
  if (entry-- == 0)
    return false;
  map->index = entry >> 6;
  map->kind = entry >> 2 & 15;
  map->new_function = entry & CP_ENTRY_FUNCTION;
  if (map->new_function)
    {
      uint64_t owner = cp_read_varint (&map->entries), unit = 0;
      if (map->unit_count > 1)
        {
          unit = owner % map->unit_count;
          owner /= map->unit_count;
        }
      map->function = owner;
      map->unit_hash = cp_load64 (map->units + unit * CP_MAP_UNIT_SIZE);
    }
  if (map->kind >= CP_CONSTANT_VALUE)
    map->constant = cp_read_varint (&map->entries);
  if (!(entry & CP_ENTRY_SAME_WORD))
    map->word = map->next_word;
  map->next_word = map->word + cp_kind_words (map->kind);
  return map->next_word <= map->words
         && (map->kind < CP_KIND_COUNT || map->kind >= CP_CONSTANT_VALUE);
}

#endif
