/* The counts of one source file.  Those from several units or instances add up as in lcov: lines
   by their number, branches and decisions by their position on the line, and functions by name.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FILE_COVERAGE_H
#define TOOL_FILE_COVERAGE_H

#include "label-set.h"
#include "model/model.h"

/* Each record starts with the 64 bits that it is sorted by.  */

struct line_record
{
  uint64_t line, count;
  label_set *labels;
};

struct branch_record
{
  uint32_t position, line;
  uint64_t count : 63, is_exception : 1;
};

/* A Boolean expression under -fcondition-coverage.  */
struct decision_record
{
  uint32_t terms : 8, position : 24, line; /* Those of different sizes are never the same.  */
  uint64_t seen_true, seen_false;          /* A bit for each term that has decided it so.  */
};

struct function_record
{
  uint64_t line, last_line, count;
  char *symbol;
};

enum measure
{
  LINES,
  BRANCHES,
  FUNCTIONS,
  CONDITIONS,
  MEASURE_COUNT
};

extern const char *const measure_names[MEASURE_COUNT + 1];

struct totals
{
  uint64_t covered[MEASURE_COUNT], all[MEASURE_COUNT];
};

struct file_coverage
{
  const char *path; /* Interned.  */
  GArray *lines, *branches, *decisions, *functions;
  uint64_t compiled; /* The earliest time, of all its units.  */
  struct totals totals;

  /* If asked for: a file_coverage for each label that ran the file, with only what it ran.  */
  GPtrArray *by_label;
  uint32_t label;

  const char *name; /* The path below the report's root.  */
  GBytes *text;     /* If asked for, and if the file could be read.  */
  bool is_stale;    /* It is newer than a unit that has it.  */
};

struct file_coverage *file_coverage_new (const char *path);
void file_coverage_free (void *file);

/* Move the records of MORE, which is freed, to FILE.  */
void file_coverage_take (struct file_coverage *file, struct file_coverage *more);

/* Sort the records, and add up those of the same thing.  */
void file_coverage_merge (struct file_coverage *);

void file_coverage_count_totals (struct file_coverage *);
void totals_add (struct totals *sum, const struct totals *);

/* Of a file whose records are sorted: take from *NEXT on those branches or decisions that are on
   LINE, and say how many they are.  */
const void *take_records_of_line (const GArray *records, guint *next, uint32_t line, size_t *count);

#endif
