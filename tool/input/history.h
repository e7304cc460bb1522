/* Setting aside the runs that libgcov would no longer have: those before "lcov -z", those whose
   .gcda files were deleted, and those of code that was edited.  SPDX-License-Identifier:
   GPL-3.0-or-later  */
#ifndef TOOL_HISTORY_H
#define TOOL_HISTORY_H

#include "past.h"

/* A file of a profile that is at home.  */
struct home_file
{
  char *path;
  struct stat status; /* Before it was read.  */
  struct case_file *judged_with;
};

/* The profiles that share a past.  */
struct case_file
{
  struct past *past;
  struct cp_table newly_forgotten; /* Of struct forgotten: what the past does not say yet.  */
};

enum set_aside_cause
{
  CAUSE_RESET,
  CAUSE_DELETION,
  CAUSE_EDIT,
  CAUSE_NO_NOTES,
  CAUSE_COUNT
};

typedef struct history
{
  /* Set these before loading.  */
  bool keep_all_runs;
  bool judge_edits_anywhere; /* Also where no profile is at home.  */
  bool keep_edited;          /* Edits set nothing aside.  */
  bool skip_converted;       /* Leave out what the .gcda files hold already.  */
  uint64_t until;            /* If not 0, later runs of profiles at home are not loaded.  */

  /* What loading found.  */
  GArray *home_files; /* Of struct home_file.  */
  bool has_other_inputs, skipped_converted, left_out_running;
  bool met_unkept_runs; /* In the .gcda files of a profile at home: see struct ledger_entry.  */
  uint64_t set_aside[CAUSE_COUNT]; /* Runs that lost some unit, each under its first cause.  */
  GHashTable *edited;              /* The paths of the .gcda files that edits concern.  */

  struct cp_pool pool;
  GHashTable *cases;
  struct case_file *current;
  GArray *epochs;
  struct cp_table epoch_numbers, home_modules, named_modules;
  uint64_t latest_run;
} history_t;

struct history *history_new (void);
void history_free (struct history *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (history_t, history_free)

/* The loader calls these.  The next runs come from PATHS, a profile and its siblings.  */
void history_enter (struct history *, const GPtrArray *paths);

/* Whether to load RUN.  It gets a generation that only history_apply understands.  */
bool history_admit (struct history *, struct cp_run *run);

/* Whether to load what a program that is still running has counted so far.  */
bool history_admit_running (struct history *);

/* The user named the module's binary, so its units remain even if none of its runs does.  */
void history_keep_module (struct history *, uint64_t module_id);

/* Replace *PROFILE by the runs that still count.  */
void history_apply (struct history *, struct cp_profile **profile);

/* Print a note for each cause.  */
void history_tell (const struct history *);

#endif
