/* What instrumented code and the runtime agree on.  doc/architecture.md explains the scheme.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ABI_H
#define CP_ABI_H

#include "kinds.h"
#include <stdint.h>

/* Any change to this file, to sections.h or to a sequences.h needs a new number here.  */
#define CP_PREFIX "__compactprof1_"

#define CP_STRING(text) #text
#define CP_EXPANDED_STRING(macro) CP_STRING (macro)

/* Zero-filled.  A function has one 8-byte slot, and a second if it is numbered on entry.  */
#define CP_SLOTS_SECTION "compactprof_slots"

/* Zero-filled.  One byte for each function of each unit, set once it has a first-run number.  */
#define CP_SEEN_SECTION "compactprof_seen"

/* Read-only: maps and first-run lists.  A rel32 is a signed 32-bit distance from its own address.

   A map says which logical counters the words of one emitted function's block stand for:
     rel32 to the function's slots; varint size of the rest, which is at least the word count;
     varint word count * 4 + CP_MAP_* flags; varint unit count;
     per unit, its u64 hash and a rel32 to its part of CP_SEEN_SECTION;
     entries, until every word is explained; then a zero byte, and any padding.
   An entry is a varint, 1 + (index << 6 | kind << 2 | CP_ENTRY_* flags).  With CP_ENTRY_FUNCTION a
   varint follows, function * unit count + unit; otherwise the function is the previous entry's.
   With a constant kind the value follows as a varint.

   A first-run list is a varint word number, then for each function to be numbered a rel32 to a
   map's unit and a varint, function * 2 + 1 if more follow.  The list of a function's entry has
   no word number, and its map comes straight after it.  */
#define CP_MAPS_SECTION "compactprof_maps"

enum
{
  CP_MAP_ATOMIC = 1,
  CP_MAP_ENTRY_SLOT = 2,
  CP_MAP_UNIT_SIZE = 12,
  CP_ENTRY_FUNCTION = 1,
  CP_ENTRY_SAME_WORD = 2,
  /* Top-value sites whose value is known at compile time need only a plain counter.  */
  CP_CONSTANT_VALUE = 14,
  CP_CONSTANT_CALL = 15
};

/* A block pointer is this far into its block, so that one-byte displacements reach 32 words.  */
#define CP_BLOCK_BIAS 128

/* Offsets in the page CP_PREFIX "process", which a forked child sees zeroed.  */
#define CP_TLS_OFFSET_AT 0
#define CP_SHARED_SHARD_AT 8

/* A top-value site in a block.  While it is all zero it serves as the entry of value 0.  */
struct cp_site
{
  int64_t table; /* From this site to its table's first entry.  */
  uint64_t zeros;
  uint64_t mask; /* (Entries - 1) * sizeof (struct cp_entry).  */
};

struct cp_entry
{
  uint64_t value;
  uint64_t count;     /* Only grows, so that the total stays exact through evictions.  */
  uint64_t inherited; /* The part of COUNT that belongs to evicted values.  */
  uint64_t id;        /* For an indirect call, the target's profile id.  */
};

/* A value's home entry is at byte (u32) (value * CP_HASH_FACTOR) >> CP_HASH_SHIFT & mask.  The
   factor spreads runs of sizes and of aligned addresses evenly over tables of every size.  */
#define CP_HASH_FACTOR 0xcd28f5
#define CP_HASH_SHIFT 11

static inline unsigned
cp_kind_words (unsigned kind)
{
  return kind == CP_TOP_VALUE || kind == CP_INDIRECT_CALL ? sizeof (struct cp_site) / 8 : 1;
}

/* A function that can be called indirectly is preceded by its u32 profile id, this u32, and
   padding.  */
#define CP_ID_MAGIC 0xc7d1f0ccu

/* The argument of CP_PREFIX "event".  */
enum cp_event
{
  CP_NO_EVENT,
  CP_BEFORE_EXIT, /* The process ends without running destructors.  */
  CP_BEFORE_EXEC, /* Likewise, but it may fail.  */
  CP_AFTER_EXEC,  /* It did fail.  */
  CP_BEFORE_FORK, /* Parent and child both return to instrumented code.  */
  CP_AFTER_FORK,
  CP_BEFORE_DAEMON, /* The parent ends inside libc.  */
  CP_DUMP,
  CP_RESET
};

#endif
