/* Reading a block's map (see abi.h).  SPDX-License-Identifier: MIT-0  */
#ifndef CP_MAP_H
#define CP_MAP_H

#include "abi.h"
#include "base/bytes.h"

/* A flush spends most of its time here.  */
#define CP_IN_REGISTERS static inline __attribute__ ((always_inline))

/* The distance to the slots, which a copy of the map leaves out.  */
#define CP_MAP_LINK_SIZE 4

struct cp_owner
{
  uint64_t unit_hash, function;
};

struct cp_map
{
  size_t size;
  uint64_t words, flags, unit_count;
  const unsigned char *units;
  uint64_t self, inlined_count;
  struct cp_reader entries;

  /* The current entry.  */
  bool new_function;
  uint64_t owner, place, index, constant, word, next_word;
  unsigned kind;
};

/* Nearly all varints here take one or two bytes, in no order that a branch could predict.  */
CP_IN_REGISTERS uint64_t
cp_map_varint (struct cp_reader *reader)
{
  const unsigned char *at = reader->next;
  if (__builtin_expect (cp_reader_left (reader) < 2 || at[0] & at[1] & 0x80, 0))
    {
      /* On a copy, so that the reader itself can stay in registers.  */
      struct cp_reader copy = *reader;
      uint64_t value = cp_read_long_varint (&copy);
      reader->next = copy.next;
      return value;
    }
  uint64_t continues = at[0] >> 7;
  reader->next += 1 + continues;
  return (at[0] & 0x7f) | (at[1] & -continues) << 7;
}

/* START is past the link, and at most LIMIT bytes are read.  A malformed map has no words.  */
CP_IN_REGISTERS struct cp_map
cp_map_open (const unsigned char *start, size_t limit)
{
  struct cp_reader reader = { start, start + limit, false };
  uint64_t size = cp_map_varint (&reader);
  reader.end = reader.next + (size <= cp_reader_left (&reader) ? size : 0);
  uint64_t words_and_flags = cp_map_varint (&reader), unit_count = cp_map_varint (&reader);
  uint64_t words = words_and_flags / CP_MAP_FLAGS_LIMIT;
  bool valid = words <= size * cp_kind_words (CP_TOP_VALUE)
               && unit_count - 1 < cp_reader_left (&reader) / 8;
  struct cp_map map = { .size = reader.end - start,
                        .words = valid ? words : 0,
                        .flags = valid && words ? words_and_flags % CP_MAP_FLAGS_LIMIT : 0,
                        .unit_count = unit_count,
                        .units = reader.next };
  reader.next = valid ? reader.next + unit_count * 8 : reader.end;
  if (map.flags & CP_MAP_NUMBERED)
    {
      map.self = cp_map_varint (&reader);
      map.inlined_count = cp_map_varint (&reader);
      map.next_word = 1;
    }
  map.entries = reader;
  return map;
}

CP_IN_REGISTERS struct cp_owner
cp_map_owner (const struct cp_map *map, uint64_t owner)
{
  if (map->unit_count == 1)
    return (struct cp_owner){ cp_load64 (map->units), owner };
  return (struct cp_owner){ cp_load64 (map->units + owner % map->unit_count * 8),
                            owner / map->unit_count };
}

CP_IN_REGISTERS bool
cp_map_next (struct cp_map *map)
{
  uint64_t entry = cp_map_varint (&map->entries);
  if (entry-- == 0)
    return false;
  map->index = entry >> 6;
  map->kind = entry >> 2 & 15;
  map->new_function = entry & CP_ENTRY_FUNCTION;
  if (map->new_function)
    {
      map->owner = cp_map_varint (&map->entries);
      if (map->flags & CP_MAP_NUMBERED)
        map->place = cp_map_varint (&map->entries);
    }
  if (map->kind >= CP_CONSTANT_VALUE)
    map->constant = cp_map_varint (&map->entries);
  if (!(entry & CP_ENTRY_SAME_WORD))
    map->word = map->next_word;
  map->next_word = map->word + cp_kind_words (map->kind);
  return map->next_word <= map->words
         && (map->kind < CP_KIND_COUNT || map->kind >= CP_CONSTANT_VALUE);
}

#endif
