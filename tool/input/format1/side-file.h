/* Side files in format 1, which are named by a live id in 16 hexadecimal digits.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_FORMAT1_SIDE_FILE_H
#define TOOL_FORMAT1_SIDE_FILE_H

#include "arena.h"

typedef struct format1_side
{
  char *path;
  uint64_t live_id;
  bool running;
  struct format1_arena arena; /* If that has a problem from the start, only the path is set.  */
  GBytes *copy;
} format1_side_t;

bool is_format1_side_name (const char *path);

/* Null if the file is gone, or its process has not begun to count.  */
struct format1_side *format1_side_open (const char *path);
void format1_side_free (struct format1_side *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (format1_side_t, format1_side_free)

/* Copy the file as it is now.  False if it is gone, or if its process flushes so often that the
   profile has its counts anyway.  */
bool format1_side_copy (struct format1_side *);

/* Set RUN and add to COUNTS what ARENA holds beyond the flushes up to RECEIPT, which has to be read
   after the copy was made.  RUN points into the copy.  False if there is nothing, or a problem.  */
bool format1_unwritten_run (struct format1_arena *arena, uint64_t receipt, struct cp_run *run,
                            struct cp_counts *counts);

#endif
