/* What the readers of all kinds of input share.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_LOADER_H
#define TOOL_LOADER_H

#include "model/model.h"

#define TRAIN_FIRST                                                                                \
  "run the instrumented program; it writes prof.bin where it was compiled, or COMPACTPROF_FILE"

/* What a directory stands for.  */
enum directory_use
{
  PROFILES_ELSE_GCDA, /* Where there are profiles, the .gcda files were made from them.  */
  PROFILES_ONLY,
  GCDA_ONLY
};

/* Set the first part and zero the rest.  */
struct loader
{
  enum directory_use directory_use;
  const GPtrArray *labels;      /* Patterns, of which a run must match one; or null.  */
  const GPtrArray *named_paths; /* All that the user named; or null.  */
  bool keep_labels, skip_damaged;
  bool defers_counts;      /* They may stay encoded, until decode_counts.  */
  struct history *history; /* Null to use every run.  */

  struct cp_profile *profile;
  struct cp_pool pool;
  struct cp_table seen_files;
  struct cp_table module_files; /* Of struct module_file.  */
  struct captures *captures;
  GByteArray *buffer;
  const char *path; /* Being read.  */
  uint64_t weight, selected_runs, damage;
};

/* The first file that had a run of a module.  */
struct module_file
{
  uint64_t module_id, zero;
  const char *path;
};

bool is_selected (struct loader *, struct cp_bytes label);

/* Whether to load RUN, of the file being read.  It loses what the loader does not keep.  */
bool select_run (struct loader *, struct cp_run *run);

/* Adds RUN with its COUNTS if it is selected, and returns whether it is.  */
bool loader_add_run (struct loader *, struct cp_run *run, const struct cp_counts *counts);

/* Whether the file at PATH has not been met before, under any name.  */
bool is_first_visit (struct loader *, const char *path);

/* An error, or with skip_damaged a warning.  Loading goes on, so that all damage is named.  */
void report_damage (struct loader *, const char *path, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

#endif
