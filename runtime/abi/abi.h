/* What instrumented code and the runtime agree on.  doc/architecture.md explains the scheme.
   SPDX-License-Identifier: MIT-0  */
#ifndef CP_ABI_H
#define CP_ABI_H

#include "kinds.h"
#include <stdint.h>

/* Any change to this folder, or to a sequences.h of the plugin, needs a new number here.  */
#define CP_ABI_VERSION 2

#define CP_STRING(text) #text
#define CP_EXPANDED_STRING(macro) CP_STRING (macro)
#define CP_PREFIX "__compactprof" CP_EXPANDED_STRING (CP_ABI_VERSION) "_"

/* Zero-filled, and zero again in a forked child.  A function has one 8-byte slot, and a second for
   its entry if it is CP_MAP_NUMBERED.  */
#define CP_SLOTS_SECTION "compactprof_slots"

/* Zero-filled: the linker's sum of cp_room_for over all functions.  Its name and its place in each
   object make it follow the slots.  */
#define CP_ROOM_SECTION "compactprof_slots_room"

/* Read-only.  A map says which logical counters the words of one emitted function's block stand
   for.  It starts at an even address:
     a signed 32-bit distance to the function's slots; varint size of the rest;
     varint word count * 16 + CP_MAP_* flags; varint unit count; each unit's u64 hash;
     if numbered, varint owner + 1 of the function itself (or 0), and varint how many others it has;
     entries, until every word is explained; then a zero byte, and any padding.
   An owner is function * unit count + unit.
   An entry is a varint, 1 + (index << 6 | kind << 2 | CP_ENTRY_* flags).  With CP_ENTRY_FUNCTION
   its owner follows, and in a numbered map that function's place among the others, from 1 (or 0);
   otherwise the function is the previous entry's.  With a constant kind the value follows.  */
#define CP_MAPS_SECTION "compactprof_maps"

enum
{
  CP_MAP_ATOMIC = 1,
  CP_MAP_NUMBERED = 2, /* The first word is a struct cp_numbers.  */
  CP_MAP_PINNED = 4,   /* The function keeps its block pointer across calls, and so across forks. */
  CP_MAP_UNSUMMED = 8, /* It has sites or bit sets, whose changes a sum of words does not show.  */
  CP_MAP_FLAGS_LIMIT = 16,
  CP_ENTRY_FUNCTION = 1,
  CP_ENTRY_SAME_WORD = 2,
  /* Top-value sites whose value is known at compile time need only a plain counter.  */
  CP_CONSTANT_VALUE = 14,
  CP_CONSTANT_CALL = 15
};

/* First-run numbers: the function's own, and the first of those inlined into it.  */
struct cp_numbers
{
  uint32_t own, inlined;
};

/* The room has two halves.  Each holds every block, with a quarter more for value tables, and a
   note for each.  That is a copy of its map, and a head that is no larger than the smallest map. */
#define CP_ROOM_PER_WORD 10
#define CP_ROOM_PER_MAP_BYTE 2

static inline uint64_t
cp_room_for (uint64_t words, uint64_t map_size)
{
  return 2 * (words * CP_ROOM_PER_WORD + map_size * CP_ROOM_PER_MAP_BYTE);
}

/* A block pointer is this far into its block, so that one-byte displacements reach 32 words.  */
#define CP_BLOCK_BIAS 128

/* A thread's word is its shard's address plus this, and a slot is its block's place minus this.
   Their sum carries only if both are set, even if a tagged pointer stands in for the word.  */
#define CP_WORD_TAG ((uint64_t)0xfffe << 48)

/* The word of a thread that has no shard yet.  The runtime finds the variable by it.  */
#define CP_NO_SHARD 0x0063706672657368

/* The unit that has main adds this to the threads' data, and then words for modules that are loaded
   too late to have one at a fixed place.  No word is ever 0.  */
#define CP_WORDS_TO_LEND 0x00637066646e656c
#define CP_LENT_WORDS 64

/* A thread's shard is likely at index (thread pointer >> CP_HINT_SHIFT) % CP_HINTS of a table.  */
#define CP_HINT_SHIFT 12
#define CP_HINTS 4096

/* What a thread without a word adds to its thread pointer to get one.  Its entry is in a window of
   this size and alignment, at the sum of the table's middle and bits 8 to 23 of the pointer.  */
struct cp_detour
{
  uint64_t thread, distance;
};

#define CP_DETOUR_WINDOW 65536

/* A top-value site in a block.  While it is all zero it serves as the entry of value 0.  */
struct cp_site
{
  int64_t table; /* From this site to its table's first entry.  */
  uint64_t zeros;
  uint64_t mask;   /* (Entries - 1) * sizeof (struct cp_entry).  */
  uint64_t others; /* Values that there was no memory for.  */
};

struct cp_entry
{
  uint64_t value;
  uint64_t count; /* Only grows, so that the total stays exact through evictions.  */
};

/* A value's home entry is at byte (u32) (value * CP_HASH_FACTOR) >> CP_HASH_SHIFT & mask.  The
   factor spreads runs of sizes and of aligned addresses evenly over tables of every size.  */
#define CP_HASH_FACTOR 0xcd28f5
#define CP_HASH_SHIFT 12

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
  CP_BEFORE_EXIT,  /* The process ends without running destructors.  */
  CP_BEFORE_ABORT, /* Likewise, but handlers may run, and may never return.  */
  CP_BEFORE_EXEC,  /* Likewise, but it may fail.  */
  CP_AFTER_EXEC,   /* It did fail.  */
  CP_BEFORE_FORK,  /* Parent and child both return to instrumented code.  */
  CP_AFTER_FORK,   /* In the parent.  */
  CP_IN_CHILD,
  CP_BEFORE_DAEMON, /* The parent ends inside libc, unless that fails.  */
  CP_AFTER_DAEMON,
  CP_BEFORE_LOSING_ACCESS,    /* The profile may be out of reach from now on.  */
  CP_BEFORE_CONFINING_THREAD, /* A system call may be fatal from now on.  */
  CP_BEFORE_CONFINING_PROCESS,
  CP_DUMP,
  CP_DUMP_MODULE,
  CP_RESET
};

#endif
