/* What a profile's memos say has become of its runs.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_PAST_H
#define TOOL_PAST_H

#include "model/model.h"
#include <sys/stat.h>

/* The time of a reset that no run has followed.  */
constexpr uint64_t AFTER_ALL_RUNS = UINT64_MAX;

struct past
{
  struct cp_pool pool;
  bool has_memos;
  bool is_at_home;     /* Programs write it here: it is neither a copy nor the tool's output.  */
  uint64_t reset;      /* The time of the last "lcov -z", or 0.  */
  GArray *conversions; /* Their times, the latest first.  */
  struct cp_table failures, forgotten;
  uint64_t digest;        /* Equal for profiles whose runs are to be judged alike.  */
  GArray *turning_points; /* All the times that matter, the earliest first.  */
};

/* An item of past.forgotten.  */
struct forgotten
{
  uint64_t path_hash, zero;
  uint64_t until;
};

/* PATHS are a profile and then its siblings.  What cannot be read has no past.  */
struct past *past_read (const GPtrArray *paths);
void past_free (void *past);

/* The time of the last conversion that wrote the .gcda file, or 0.  */
uint64_t past_converted_until (const struct past *, uint64_t path_hash);

/* Runs before this time are known to be void for the .gcda file.  */
uint64_t past_forgotten_until (const struct past *, uint64_t path_hash);

/* A run notes its time a moment before it is appended, so a mark can come between the two.  */
static inline bool
ran_before (const struct cp_run *run, uint64_t time)
{
  return run->generation < time && run->newest < time;
}

#endif
