/* Run records, and the receipts that tie them to side files.  SPDX-License-Identifier: MIT-0  */
#ifndef CP_RUN_H
#define CP_RUN_H

#include "counts-encoding.h"

/* All of a run record but its counts.  */
struct cp_run
{
  /* Runs are summed only if they agree in this first part, their key.  */
  uint64_t module_id;
  uint64_t generation; /* Not in the record: that of the last mark before it, or 0.  */
  struct cp_bytes label;
  /* What the .gcda names need: NAME=VALUE and a zero byte for each %q{NAME} that was set, and
     likewise %p=PID.  */
  struct cp_bytes variables;
  struct cp_bytes prefix;    /* GCOV_PREFIX.  */
  uint64_t prefix_strip;     /* GCOV_PREFIX_STRIP.  */
  struct cp_bytes directory; /* The working one, if a .gcda name or the prefix is relative.  */
  struct cp_bytes program;   /* The executable's path.  */
  struct cp_bytes extension; /* Fields of later versions.  */

  uint64_t runs, sum_max;
  uint64_t oldest, newest;          /* Nanoseconds since 1970; 0 if unknown.  */
  bool lost;                        /* The process ran out of memory, and counts are missing.  */
  uint64_t live_id, part, sequence; /* Its receipt.  Zero in a group.  */
};

/* Says that a profile holds the flushes up to SEQUENCE of one part of a side file.  */
struct cp_receipt
{
  uint64_t live_id; /* 0 is no receipt.  */
  uint64_t part;    /* CP_WHOLE_FILE, or from 1 on a module's counters.  */
  uint64_t sequence;
};

/* This part is at CP_OPEN_SEQUENCE once the file is made.  */
#define CP_WHOLE_FILE 0
#define CP_OPEN_SEQUENCE 1
#define CP_FINAL_SEQUENCE UINT64_MAX

/* Of the key, but for the module id.  */
uint64_t cp_run_key_hash (const struct cp_run *);
bool cp_same_run_key (const struct cp_run *, const struct cp_run *);

/* A run with copies of RUN's key, and otherwise zero.  */
struct cp_run cp_copy_run_key (struct cp_pool *, const struct cp_run *run);

/* The part of a record's body before the counts.  */
void cp_write_run_head (struct cp_writer *, const struct cp_run *);
bool cp_read_run_head (struct cp_reader *, struct cp_run *);

/* Takes the rest of a receipt record's body.  */
bool cp_read_receipt (struct cp_reader *, struct cp_receipt *);

/* Whole records, for appending.  COUNTS may be null.  */
void cp_write_run_record (struct cp_writer *, const struct cp_run *, struct cp_counts *counts);
void cp_write_receipt_record (struct cp_writer *, uint64_t live_id, uint64_t part,
                              uint64_t sequence);

#endif
