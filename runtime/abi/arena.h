/* The memory in which one process counts for one module.  In continuous mode it is a file that the
   tool reads too, so addresses are plain numbers.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARENA_H
#define CP_ARENA_H

#include "side-identity.h"
#include <stdbool.h>
#include <stdint.h>

#define CP_SHARDS_MAX 32768
#define CP_SHARD_HINTS 512
#define CP_TABLE_SIZE_MAX 1024

/* "cplive" and the version of this layout and of the maps.  */
#define CP_ARENA_MAGIC 0x00026576696c7063u

/* A thread's copy of every block, or the copy that atomic updates share.  */
struct cp_shard
{
  uint64_t owner, base;
};

/* A block that has run.  It is at the same offset in every shard.  */
struct cp_note
{
  uint64_t map; /* Zero until the rest is valid.  */
  uint64_t offset;
};

struct cp_first_run
{
  uint64_t unit_hash;
  uint32_t function;
  uint32_t number; /* Zero until the rest is valid.  */
};

/* Comes right before a top-value table's entries.  An outgrown table keeps its counts.  */
struct cp_table_head
{
  int64_t previous; /* Like cp_site's table.  */
  uint64_t size, used, collisions;
};

/* An array that threads append to without waiting.  LENGTH can pass CAPACITY.  */
struct cp_array
{
  uint64_t address, capacity, length;
  uint64_t backed; /* The side file has disk space up to this address.  */
};

/* What a reader must take from the arena's counts, given that the profile holds so many flushes. */
struct cp_checkpoint
{
  uint64_t version; /* Zero while it is being written.  */
  uint64_t flushes;
  uint64_t run_written, largest_written;
  /* Two encoded sets of counts, one after the other.  */
  uint64_t address, capacity, baseline_size, discarded_size;
};

struct cp_live_header
{
  uint64_t module_id, started;
  uint64_t label, label_size, variables, variables_size;
  uint64_t incomplete; /* Some counts are in memory only.  */
  struct cp_checkpoint checkpoints[2];
};

struct cp_arena
{
  struct cp_side_identity identity;
  uint64_t own_address;
  uint64_t lost; /* Memory ran out.  */
  struct cp_array shards, notes, first_runs;
  struct cp_array blocks; /* In bytes, and with no address: each shard has its own.  */
  struct cp_live_header live;
  uint16_t hints[CP_SHARD_HINTS]; /* A likely shard, by hash of the thread pointer.  */
};

static inline uint64_t
cp_array_length (const struct cp_array *array)
{
  uint64_t length = __atomic_load_n (&array->length, __ATOMIC_ACQUIRE);
  return length < array->capacity ? length : array->capacity;
}

#endif
