/* The side files in which continuous mode counts.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LIVE_H
#define TOOL_LIVE_H

#include "abi/arena.h"
#include "model/checker.h"

struct side_file
{
  char *path;
  struct cp_arena header;
  bool running;
  const char *problem; /* If set, nothing else but the path is.  */
  GBytes *bytes;
  unsigned char *copy; /* Of the whole file, once it is needed.  */
  size_t size;
};

/* Null if the file is gone, or its process has not begun to count.  */
struct side_file *side_file_open (const char *path);
void side_file_free (void *side_file);

/* Whether a running program counts in PATH, which may be in any format.  */
bool side_file_in_use (const char *path);

/* Copy the file as it is now.  False if it is gone, or if its process flushes so often that the
   profile has its counts anyway.  */
bool side_file_copy (struct side_file *);

/* Set RUN and add to COUNTS what the copy holds beyond the flushes up to RECEIPT, which has to be
   read after it was made.  RUN points into the copy.  False if there is nothing, or a problem.  */
bool side_file_harvest (struct side_file *, uint64_t receipt, struct checker *, struct cp_run *run,
                        struct cp_counts *counts);

#endif
