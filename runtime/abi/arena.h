/* The memory in which one process counts for one module, and the side file that holds all such
   arenas of a process.  Other processes read them, so addresses are plain numbers.  doc/format.md
   draws the same layout.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_ARENA_H
#define CP_ARENA_H

#include "abi.h"
#include "side-identity.h"

/* "cplive" and the version of this layout and of the maps.  */
#define CP_SIDE_MAGIC 0x00026576696c7063u

#define CP_SIDE_ARENAS_MAX 1000
#define CP_EXTENTS_MAX 48
#define CP_TABLE_SIZE_MAX 1024

/* Offsets and sizes in a side file are multiples of this.  */
#define CP_SIDE_UNIT 4096

/* Who wrote a side file, for file systems on which its lock does not show that it lives.  */
struct cp_process_identity
{
  uint64_t boot, pid_namespace, pid, start_time;
};

struct cp_side_header
{
  struct cp_side_identity identity;
  struct cp_process_identity writer; /* All zero if the lock will do.  */
  uint32_t ended;                    /* By its own choice, and not by a kill or a crash.  */
  uint32_t incomplete;               /* Some counts are in memory only.  */
  uint32_t being_gathered;           /* So the profile may have some of its arenas whole.  */
  uint32_t reserved[7];
  uint32_t arenas[CP_SIDE_ARENAS_MAX]; /* Their offsets, in CP_SIDE_UNIT; 0 for none.  */
};

/* A stretch of an arena's memory.  The first begins with the arena itself.  */
struct cp_extent
{
  uint64_t address;
  uint32_t size, offset; /* In CP_SIDE_UNIT.  The offset is 0 unless it is in the side file.  */
};

/* A thread's copy of every block.  The blocks lie below this head.  */
struct cp_shard
{
  uint64_t next;
  uint64_t thread; /* Its owner's thread pointer, if it never changes hands.  */
  uint64_t claim;  /* Its owner's thread pointer and thread id, in one word.  */
  uint64_t word;   /* What a thread that owns it has in TLS.  */
  uint64_t padding[4];
};

/* A block that has run.  It is at the same distance from every shard's head.  */
struct cp_note
{
  uint64_t next;
  uint32_t distance; /* In words.  A tally has the block's words at DISTANCE less their number.  */
  uint32_t source;   /* The offset of its map in CP_MAPS_SECTION.  */
  unsigned char map[]; /* A copy.  */
};

/* Comes right before a top-value table's entries, and their details follow them.  An outgrown
   table keeps its counts.  */
struct cp_table_head
{
  int64_t previous; /* Like cp_site's table.  */
  uint64_t size, used, collisions;
};

struct cp_entry_detail
{
  uint64_t taken[2];  /* The count at a checkpoint, by its parity.  */
  uint64_t inherited; /* The part of the count that belongs to evicted values.  */
  uint64_t id;        /* For an indirect call, the target's profile id.  */
};

struct cp_buffer
{
  uint64_t address, size, capacity;
};

/* Counters are never set back, since other threads may be updating them.  This says how much of
   them has been written or thrown away.  */
struct cp_checkpoint
{
  uint64_t sequence; /* Of the last run record, as in its receipt.  */
  uint64_t largest_written;
  uint8_t run_written;
  uint8_t sealed; /* After __gcov_dump: what comes later is not to be written.  */
  uint8_t parity;
  uint8_t reserved[5];
  struct cp_buffer taken;     /* A tally: each word's sum over the shards.  */
  struct cp_buffer discarded; /* The part of that which is not in the run.  */
  struct cp_buffer key;       /* The head of a run record.  */
};

#define CP_PENDING ((uint64_t)1 << 63)

struct cp_arena
{
  uint64_t part; /* Its number in receipts.  */
  uint64_t started;
  uint64_t lost;          /* Memory ran out, and counts may be missing.  */
  uint64_t shards, notes; /* Lists, newest first.  */

  /* Checkpoint VERSION % 2 is in force.  While VERSION has CP_PENDING, the other one is instead if
     the profile has its sequence.  */
  uint64_t version, reserved;
  struct cp_checkpoint checkpoints[2];

  struct cp_extent extents[CP_EXTENTS_MAX]; /* Up to the first of no size.  */
};

_Static_assert (sizeof (struct cp_side_header) == CP_SIDE_UNIT && sizeof (struct cp_shard) == 64
                    && sizeof (struct cp_checkpoint) == 96 && sizeof (struct cp_arena) == 1016,
                "side files have one layout");

#endif
