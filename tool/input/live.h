/* The side files in which programs count.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LIVE_H
#define TOOL_LIVE_H

#include "abi/arena.h"
#include "model/checker.h"

struct side_file
{
  char *path;
  int fd; /* Or -1.  While it is open, nobody else gathers a dead program's file.  */
  struct cp_side_header header;
  bool running;
  const char *problem; /* If set, nothing else but the path is.  */
  GBytes *copy;        /* Of the whole file, once it has been made.  */
};

/* Null if the file is gone, or its process has not begun to count.  */
struct side_file *side_file_open (const char *path);

/* The same for a dead program's file that may be written, locked for gathering.  Else null.  */
struct side_file *side_file_seize (const char *path);

/* Removes a file that is spare, or whose process died before it began to count.  */
void side_file_remove_if_idle (const char *path);

/* From now on, whoever gathers the file first asks the profile what it has.  */
bool side_file_mark_gathered (const struct side_file *);

void side_file_close (struct side_file *);
void side_file_free (void *side_file);

/* Whether a running program counts in PATH, which may be in any format.  */
bool side_file_in_use (const char *path);

/* Copy the open file as it is now.  An arena that is flushed so often that the profile has its
   counts anyway is left out.  */
void side_file_copy (struct side_file *);

/* Set RUN and add to COUNTS what the copy's arena INDEX holds beyond PROFILE, which has to be read
   after the copy was made.  RUN points into the copy.  False if there is nothing, or a problem.  */
bool side_file_harvest (struct side_file *, unsigned index, const struct cp_profile *profile,
                        struct checker *, struct cp_run *run, struct cp_counts *counts);

#endif
