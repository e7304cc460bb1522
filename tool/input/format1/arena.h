/* The content of a side file in format 1: one module's counters, as its process had them in
   memory.  Addresses are that process's.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FORMAT1_ARENA_H
#define TOOL_FORMAT1_ARENA_H

#include "model/checker.h"

/* "cplive" and the version.  */
constexpr uint64_t FORMAT1_MAGIC = 0x00016576696c7063u;

/* LENGTH can pass CAPACITY.  */
struct format1_array
{
  uint64_t address, capacity, length, backed;
};

/* What to take from the counters, given that the profile holds so many flushes.  */
struct format1_checkpoint
{
  uint64_t version; /* Zero while it is being written.  */
  uint64_t flushes, run_written, largest_written;
  /* Two encoded sets of counts, one after the other.  */
  uint64_t address, capacity, baseline_size, discarded_size;
};

struct format1_header
{
  uint64_t magic, own_address, lost;
  struct format1_array shards, blocks, first_runs;
  struct format1_array shard_bytes; /* Has no address: each shard has its own.  */
  uint64_t live_id, module_id, started;
  uint64_t label, label_size, variables, variables_size;
  uint64_t incomplete;
  struct format1_checkpoint checkpoints[2];
};

struct format1_arena
{
  struct format1_header header;
  struct cp_bytes file; /* 8-aligned.  */
  struct checker *checker;
  const char *problem;
};

/* Empty, and a problem, unless all SIZE bytes are in the file.  */
struct cp_bytes format1_bytes_at (struct format1_arena *, uint64_t address, uint64_t size);

/* Add the logical counters that the arena's stand for.  */
void format1_harvest (struct format1_arena *, struct cp_counts *);

#endif
