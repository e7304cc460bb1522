/* Each thread has a shard, with a copy of every block of counters that has run.  A block's map says
   what its words count:
     map    4 bytes; varint size of the rest; varint words * 4 + flags; varint number of units; for
            each a u64 hash and 4 bytes; entries; a zero byte
     entry  varint 1 + (index << 6 | kind << 2 | flags); with NEW_FUNCTION a varint, function *
            units + unit; for a constant kind, the value as a varint
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "arena.h"

constexpr int MOST_SHARDS = 32768;
constexpr int MOST_TABLES = 16;
constexpr int LARGEST_TABLE = 1024;
constexpr int MAP_UNIT_SIZE = 12;

enum
{
  NEW_FUNCTION = 1,
  SAME_WORD = 2,
  /* Kinds for a site whose value the compiler knew, which has a plain counter.  */
  CONSTANT_VALUE = 14,
  CONSTANT_CALL = 15
};

struct shard
{
  uint64_t owner, base;
};

struct block
{
  uint64_t map, offset;
};

struct first_run
{
  uint64_t unit_hash;
  uint32_t function, number;
};

struct site
{
  uint64_t table; /* From the site to the first entry of its newest table.  */
  uint64_t zeros, mask;
};

/* Comes right before a table's entries.  */
struct table_head
{
  uint64_t previous, size, used, collisions;
};

struct table_entry
{
  uint64_t value, count;
  uint64_t inherited; /* The part of COUNT that belongs to evicted values.  */
  uint64_t target_id;
};

/* One logical counter or site, and where its counts go.  */
struct target
{
  struct format1_arena *arena;
  struct cp_counts *counts;
  uint64_t unit_hash, function, index;
  unsigned kind;
};

static const void *
in_file (const struct format1_arena *arena, uint64_t address, uint64_t size)
{
  uint64_t offset = address - arena->header.own_address;
  return address && offset <= arena->file.size && size <= arena->file.size - offset
             ? arena->file.data + offset
             : NULL;
}

static const void *
words_at (const struct format1_arena *arena, uint64_t address, uint64_t size)
{
  return (address - arena->header.own_address) % 8 == 0 ? in_file (arena, address, size) : NULL;
}

struct cp_bytes
format1_bytes_at (struct format1_arena *arena, uint64_t address, uint64_t size)
{
  const unsigned char *data = in_file (arena, address, size);
  if (!data && size > 0)
    arena->problem = "is damaged";
  return (struct cp_bytes){ data, data ? size : 0 };
}

static uint64_t
array_length (const struct format1_array *array)
{
  return MIN (array->length, array->capacity);
}

/* Every array's items are two words.  */
static const void *
array_items (const struct format1_arena *arena, const struct format1_array *array, size_t *length)
{
  const void *items = array_length (array) <= UINT32_MAX
                          ? words_at (arena, array->address, array_length (array) * 16)
                          : NULL;
  *length = items ? array_length (array) : 0;
  return items;
}

static struct cp_function *
owner_of (const struct target *target)
{
  struct format1_arena *arena = target->arena;
  if (target->index < checker_length (arena->checker, arena->header.module_id, target->unit_hash,
                                      target->function, target->kind))
    return cp_counts_function (target->counts, target->unit_hash, target->function);
  arena->problem = "has counts that do not fit its program";
  return NULL;
}

static void
credit_counter (const struct target *target, uint64_t value)
{
  uint64_t *values = value ? cp_counts_vector (target->counts, owner_of (target), target->kind,
                                               target->index + 1)
                           : NULL;
  if (values)
    values[target->index] = cp_combine (cp_kind_rule (target->kind), values[target->index], value);
}

static void
credit_value (const struct target *target, uint64_t value, uint64_t count, uint64_t total)
{
  /* As with libgcov, a call to an uninstrumented function is not even part of the total.  */
  struct cp_function *function
      = total && (value || target->kind != CP_INDIRECT_CALL) ? owner_of (target) : NULL;
  if (!function)
    return;
  cp_counts_add_total (target->counts, function, target->kind, target->index, total, false);
  cp_counts_add_top (target->counts, function, target->kind, target->index, value, count);
}

static void
harvest_site (const struct target *target, uint64_t address)
{
  const struct site *site = words_at (target->arena, address, sizeof *site);
  credit_value (target, 0, site->zeros, site->zeros);
  uint64_t table = site->table;
  for (int depth = 0; table && depth < MOST_TABLES; depth++)
    {
      const struct table_head *head
          = words_at (target->arena, address + table - sizeof *head, sizeof *head);
      const struct table_entry *entries
          = head && head->size - 1 < LARGEST_TABLE
                ? words_at (target->arena, address + table, head->size * sizeof *entries)
                : NULL;
      if (!entries)
        return;
      for (const struct table_entry *entry = entries; entry < entries + head->size; entry++)
        credit_value (target, target->kind == CP_INDIRECT_CALL ? entry->target_id : entry->value,
                      entry->count - MIN (entry->count, entry->inherited), entry->count);
      table = head->previous;
    }
}

struct map
{
  uint64_t words, unit_count;
  struct cp_bytes units;
  struct cp_reader entries;
};

/* A malformed map has no words.  */
static struct map
open_map (const struct format1_arena *arena, uint64_t address)
{
  const unsigned char *start = in_file (arena, address, 4);
  if (!start)
    return (struct map){ 0 };
  struct cp_reader rest = { start + 4, arena->file.data + arena->file.size, false };
  struct cp_bytes bytes = cp_read_string (&rest);
  struct map map = { .entries = cp_reader_over (bytes) };
  map.words = cp_read_varint (&map.entries) / 4;
  map.unit_count = cp_read_bounded (&map.entries, bytes.size);
  map.units = cp_read_bytes (&map.entries, map.unit_count * MAP_UNIT_SIZE);
  return map.words <= bytes.size && map.units.size > 0 ? map : (struct map){ 0 };
}

/* COPIES holds the block's address in each shard.  */
static void
harvest_block (struct target target, struct map map, const GArray *copies)
{
  for (uint64_t entry, word = 0, next_word = 0; (entry = cp_read_varint (&map.entries)) && entry--;)
    {
      unsigned kind = entry >> 2 & 15;
      bool is_constant = kind >= CONSTANT_VALUE, is_site = cp_kind_rule (kind) == CP_TOP;
      if (entry & NEW_FUNCTION)
        {
          uint64_t owner = cp_read_varint (&map.entries);
          target.function = owner / map.unit_count;
          target.unit_hash = cp_load64 (map.units.data + owner % map.unit_count * MAP_UNIT_SIZE);
        }
      uint64_t constant = is_constant ? cp_read_varint (&map.entries) : 0;
      word = entry & SAME_WORD ? word : next_word;
      next_word = word + (is_site ? sizeof (struct site) / 8 : 1);
      if (next_word > map.words || (kind >= CP_KIND_COUNT && !is_constant))
        return;
      target.index = entry >> 6;
      target.kind = !is_constant ? kind : kind == CONSTANT_CALL ? CP_INDIRECT_CALL : CP_TOP_VALUE;
      for (EACH_ELEMENT (uint64_t, copy, copies))
        {
          uint64_t address = *copy + word * 8,
                   value = cp_load64 (words_at (target.arena, address, 8));
          if (is_site)
            harvest_site (&target, address);
          else if (is_constant)
            credit_value (&target, constant, value, value);
          else if (kind != CP_FIRST_RUN)
            credit_counter (&target, value);
        }
    }
}

static void
harvest_blocks (struct format1_arena *arena, struct cp_counts *counts)
{
  size_t block_count, shard_count;
  const struct block *blocks = array_items (arena, &arena->header.blocks, &block_count);
  const struct shard *shards = array_items (arena, &arena->header.shards, &shard_count);
  uint64_t used = array_length (&arena->header.shard_bytes), bytes_left = used;
  g_autoptr (GArray) copies = g_array_new (false, false, sizeof (uint64_t));
  for (size_t i = 0; i < block_count && shard_count <= MOST_SHARDS; i++)
    {
      struct map map = open_map (arena, blocks[i].map);
      uint64_t offset = blocks[i].offset, size = map.words * 8;
      if (!size || offset > used || size > used - offset || size > bytes_left)
        continue;
      bytes_left -= size;
      g_array_set_size (copies, 0);
      for (size_t shard = 0; shard < shard_count; shard++)
        {
          uint64_t address = shards[shard].base + offset;
          if (shards[shard].base && address <= UINT64_MAX - size && words_at (arena, address, size))
            g_array_append_val (copies, address);
        }
      harvest_block ((struct target){ .arena = arena, .counts = counts }, map, copies);
    }
}

void
format1_harvest (struct format1_arena *arena, struct cp_counts *counts)
{
  harvest_blocks (arena, counts);
  size_t length;
  const struct first_run *firsts = array_items (arena, &arena->header.first_runs, &length);
  for (size_t i = 0; i < length; i++)
    credit_counter (
        &(struct target){ arena, counts, firsts[i].unit_hash, firsts[i].function, 0, CP_FIRST_RUN },
        firsts[i].number);
}
