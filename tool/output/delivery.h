/* Keeping .gcda files as libgcov would while a command runs, at a fraction of the cost: a file
   exists once a program that has its unit has ended, but gets the counts only when someone opens
   it. SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_DELIVERY_H
#define TOOL_DELIVERY_H

#include "clearing.h"
#include "leases.h"

enum pace
{
  PACE_ON_DEMAND,
  PACE_EAGER, /* After each program.  */
  PACE_AT_END /* Only delivery_flush writes.  */
};

struct delivery
{
  /* Set these, and zero the rest, before delivery_start.  */
  const char *profile; /* Which the programs write.  */
  struct placement placement;
  struct command_start start;
  enum pace pace;
  bool keeps_old_counts, skips_damaged;

  /* The outcome so far.  */
  struct cp_profile *total;
  GHashTable *written, *problems; /* A set of paths, and a table from paths to what is wrong.  */
  size_t others_deleted, adjusted;
  char *shared_directory; /* One that another command was writing to, or null.  */
  GError *error; /* Set if runs could not be taken from the profile; they are still there.  */

  struct leases leases;
  struct arrivals *arrivals;
  GHashTable *entered; /* The set of directories that are cleared and attended.  */
  GArray *attendance;  /* Of descriptors.  */
  bool has_stepped_aside;
  char *hub;
};

void delivery_start (struct delivery *);
void delivery_finish (struct delivery *);

/* Call before and after a program appends, while it waits.  Deletions are heeded only here and in
   a flush: writing as soon as one file went could bring back the next.  */
void delivery_catch_up (struct delivery *);

/* Write all that is due.  Call on SIGIO, and at the end.  */
void delivery_flush (struct delivery *);

/* From now on only add to the files, at once, and let other commands have them.  */
void delivery_step_aside (struct delivery *);

#endif
