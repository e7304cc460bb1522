/* Inputs are summed as they are read, and only all of them together show whether a run is void.  So
   each run is first given an epoch, which stands for its profile's past and its place in that, and
   the verdict on each epoch's share of each .gcda file comes at the end.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "history.h"
#include "abi/workflow.h"
#include "gcov/destination.h"
#include "gcov/edits.h"
#include "gcov/ledger.h"
#include "support/clock.h"
#include <inttypes.h>

/* Sets the generation of an epoch apart from those that files have.  */
constexpr uint64_t EPOCH_TAG = UINT64_C (1) << 63;

struct epoch
{
  struct case_file *case_file;
  uint64_t end; /* The first turning point after its runs.  */
};

struct epoch_number
{
  uint64_t digest, end;
  uint64_t generation;
};

static void
free_case (void *data)
{
  past_free (((struct case_file *)data)->past);
  g_free (data);
}

static void
clear_home_file (void *data)
{
  g_free (((struct home_file *)data)->path);
}

struct history *
history_new (void)
{
  struct history *history = g_new0 (struct history, 1);
  history->home_files = g_array_new (false, false, sizeof (struct home_file));
  g_array_set_clear_func (history->home_files, clear_home_file);
  history->edited = path_set_new ();
  history->cases = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_case);
  history->epochs = g_array_new (false, false, sizeof (struct epoch));
  return history;
}

void
history_free (struct history *history)
{
  g_array_unref (history->home_files);
  g_hash_table_unref (history->edited);
  g_hash_table_unref (history->cases);
  g_array_unref (history->epochs);
  cp_pool_release (&history->pool);
  g_free (history);
}

static struct case_file *
case_for (struct history *history, struct past *past)
{
  struct case_file *case_file = g_hash_table_lookup (history->cases, &past->digest);
  if (case_file || !past->has_memos)
    {
      past_free (past);
      return case_file;
    }
  case_file = g_new0 (struct case_file, 1);
  case_file->past = past;
  g_hash_table_insert (history->cases, &past->digest, case_file);
  return case_file;
}

void
history_enter (struct history *history, const GPtrArray *paths)
{
  g_autoptr (GArray) files = g_array_new (false, false, sizeof (struct home_file));
  for (EACH (char, path, paths))
    {
      struct home_file file = { .path = path };
      if (stat (path, &file.status) == 0)
        g_array_append_val (files, file);
    }
  history->current = case_for (history, past_read (paths));
  if (!history->current || !history->current->past->is_at_home)
    history->has_other_inputs |= files->len > 0;
  else
    for (EACH_ELEMENT (struct home_file, file, files))
      g_array_append_vals (
          history->home_files,
          &(struct home_file){ g_strdup (file->path), file->status, history->current }, 1);
}

static uint64_t
generation_of_epoch (struct history *history, uint64_t end)
{
  struct epoch_number *number = cp_table_get (&history->epoch_numbers, &history->pool,
                                              history->current->past->digest, end, sizeof *number);
  if (!number->generation)
    {
      number->generation = EPOCH_TAG | history->epochs->len;
      g_array_append_vals (history->epochs, &(struct epoch){ history->current, end }, 1);
    }
  return number->generation;
}

bool
history_admit (struct history *history, struct cp_run *run)
{
  if (!history->current)
    return true;
  const struct past *past = history->current->past;
  if (past->is_at_home)
    {
      if (history->until && run->generation >= history->until)
        return false;
      cp_table_get (&history->home_modules, &history->pool, run->module_id, 0, KEY_ONLY);
      history->latest_run = MAX (history->latest_run, MAX (run->newest, run->generation));
    }
  uint64_t generation = 0;
  for (EACH_ELEMENT (uint64_t, time, past->turning_points))
    if (!generation && !history->keep_all_runs && ran_before (run, *time))
      generation = generation_of_epoch (history, *time);
  run->generation = generation;
  return true;
}

bool
history_admit_running (struct history *history)
{
  /* Its whole run is added once it has ended.  */
  bool comes_later
      = history->skip_converted && history->current && history->current->past->is_at_home;
  history->left_out_running |= comes_later;
  return !comes_later;
}

void
history_keep_module (struct history *history, uint64_t module_id)
{
  cp_table_get (&history->named_modules, &history->pool, module_id, 0, KEY_ONLY);
}

/* What a past means for one .gcda file.  */
struct verdict
{
  uint64_t digest, path_hash;
  bool known;
  uint64_t void_until, held_until;
};

struct trial
{
  struct history *history;
  struct ledgers *ledgers;
  struct cp_pool pool;
  struct cp_table verdicts;
};

static const struct verdict *
verdict_on (struct trial *trial, struct case_file *case_file, const struct placed *unit)
{
  const struct past *past = case_file->past;
  struct verdict *verdict = cp_table_get (&trial->verdicts, &trial->pool, past->digest,
                                          unit->path_hash, sizeof *verdict);
  if (verdict->known)
    return verdict;
  verdict->known = true;
  uint64_t converted = past_converted_until (past, unit->path_hash),
           forgotten = verdict->void_until = past_forgotten_until (past, unit->path_hash);
  struct ledger_entry entry = ledgers_find (trial->ledgers, unit->path);
  if (past->is_at_home && converted && entry.created <= converted
      && g_file_test (unit->path, G_FILE_TEST_EXISTS))
    verdict->held_until = entry.replaced <= converted ? converted : 0;
  else if (past->reset > converted)
    verdict->void_until = MAX (forgotten, past->reset);
  /* Until something runs again, converting brings deleted files back, as after "make clean".  */
  else if (past->is_at_home && trial->history->latest_run >= converted)
    verdict->void_until = MAX (forgotten, converted);

  if (verdict->void_until > forgotten)
    ((struct forgotten *)cp_table_get (&case_file->newly_forgotten, &trial->history->pool,
                                       unit->path_hash, 0, sizeof (struct forgotten)))
        ->until = verdict->void_until;
  return verdict;
}

/* Null if the lot's runs have none.  */
static const struct epoch *
epoch_of (const struct history *history, const struct lot *lot)
{
  uint64_t number = lot->run.generation ^ EPOCH_TAG;
  return number < history->epochs->len ? &g_array_index (history->epochs, struct epoch, number)
                                       : NULL;
}

static void
judge_by_past (struct trial *trial, struct lot *lot)
{
  const struct epoch *epoch = epoch_of (trial->history, lot);
  if (!epoch)
    return;
  for (EACH_SHARE (share, lot))
    if (share->unit->path)
      share->left_out = epoch->end <= verdict_on (trial, epoch->case_file, share->unit)->void_until;
}

static void
skip_converted (struct trial *trial, struct lot *lot)
{
  const struct epoch *epoch = epoch_of (trial->history, lot);
  if (!epoch)
    return;
  for (EACH_SHARE (share, lot))
    if (share->unit->path && !share->left_out
        && epoch->end <= verdict_on (trial, epoch->case_file, share->unit)->held_until)
      trial->history->skipped_converted = share->left_out = true;
}

static bool
has_notes (const struct placed *unit)
{
  g_autofree char *name = bytes_to_string (unit->descriptor.name),
                  *notes = notes_path (name, unit->path);
  return notes;
}

static bool
any_has_notes (const struct lots *lots)
{
  CP_FOR_EACH (struct placed, unit, &lots->placed)
    if (unit->path && has_notes (unit))
      return true;
  return false;
}

static bool
binary_is_gone (const struct history *history, const struct lot *lot)
{
  g_autofree char *path = bytes_to_string (lot->module->path);
  struct stat status;
  return cp_table_find (&history->home_modules, lot->module_id, 0)
         && (stat (path, &status) != 0 || nanoseconds (status.st_mtim) > lot->run.newest);
}

static bool
is_configure_test (const struct placed *unit)
{
  const char *name = "conftest.gcda";
  return g_str_has_suffix (unit->path, name)
         && strchr ("/#-", unit->path[strlen (unit->path) - strlen (name) - 1]);
}

/* Whatever deleted a coverage unit's program and .gcno file would have deleted libgcov's .gcda file
   too, and lcov stops at one that is left.  */
static bool
was_cleaned_away (const struct placed *unit)
{
  const uint32_t coverage_kinds = 1 << CP_ARCS | 1 << CP_CONDITIONS | 1 << CP_PATHS;
  return !(unit->descriptor.kinds & ~coverage_kinds) && !has_notes (unit)
         && !g_file_test (unit->path, G_FILE_TEST_EXISTS);
}

/* Adds to the count of CAUSE the runs that have lost a unit and are not in the set COUNTED yet.  */
static void
count_set_aside (struct trial *trial, const struct lots *lots, struct cp_table *counted,
                 enum set_aside_cause cause)
{
  struct history *history = trial->history;
  CP_FOR_EACH (struct lot, lot, &lots->table)
    for (EACH_SHARE (share, lot))
      if (share->left_out && !is_configure_test (share->unit))
        {
          if (cp_table_find (counted, lot->module_id, lot->key))
            break;
          cp_table_get (counted, &trial->pool, lot->module_id, lot->key, KEY_ONLY);
          const struct epoch *epoch = cause == CAUSE_DELETION ? epoch_of (history, lot) : NULL;
          bool was_reset = epoch && epoch->end <= epoch->case_file->past->reset;
          history->set_aside[was_reset ? CAUSE_RESET : cause] += lot->run.runs;
          break;
        }
}

/* The runs of "compactprof run" are in no profile, but they are newer runs all the same.  */
static void
notice_unkept_runs (struct trial *trial, const struct lots *lots)
{
  CP_FOR_EACH (struct placed, unit, &lots->placed)
    {
      struct ledger_entry entry
          = unit->path ? ledgers_find (trial->ledgers, unit->path) : (struct ledger_entry){ 0 };
      if (!entry.has_unkept_runs || !g_file_test (unit->path, G_FILE_TEST_EXISTS))
        continue;
      trial->history->met_unkept_runs = true;
      trial->history->latest_run = MAX (trial->history->latest_run, entry.created);
    }
}

static void
judge (struct trial *trial, struct lots *lots)
{
  struct history *history = trial->history;
  struct cp_table counted = { 0 };
  if (history->home_files->len > 0)
    notice_unkept_runs (trial, lots);
  CP_FOR_EACH (struct lot, lot, &lots->table)
    judge_by_past (trial, lot);
  count_set_aside (trial, lots, &counted, CAUSE_DELETION);

  if (!history->keep_edited && (history->home_files->len > 0 || history->judge_edits_anywhere))
    leave_out_edited (lots, history->edited);
  count_set_aside (trial, lots, &counted, CAUSE_EDIT);

  int notes_are_kept = -1;
  CP_FOR_EACH (struct lot, lot, &lots->table)
    if (binary_is_gone (history, lot))
      {
        if (notes_are_kept < 0)
          notes_are_kept = any_has_notes (lots);
        for (EACH_SHARE (share, lot))
          if (share->unit->path && !share->left_out)
            share->left_out = is_configure_test (share->unit)
                                  ? !has_notes (share->unit)
                                  : notes_are_kept && was_cleaned_away (share->unit);
      }
  count_set_aside (trial, lots, &counted, CAUSE_NO_NOTES);

  if (history->skip_converted)
    CP_FOR_EACH (struct lot, lot, &lots->table)
      skip_converted (trial, lot);
}

static bool
leaves_any_out (const struct lots *lots)
{
  CP_FOR_EACH (struct lot, lot, &lots->table)
    for (EACH_SHARE (share, lot))
      if (share->left_out)
        return true;
  return false;
}

/* Those that never ran give files of zeros.  Those whose runs are all void give none.  */
static void
add_idle_modules (struct history *history, struct cp_profile *to, const struct cp_profile *from)
{
  struct cp_table ran = { 0 };
  CP_FOR_EACH (struct cp_group, group, &from->groups)
    cp_table_get (&ran, &history->pool, group->run.module_id, 0, KEY_ONLY);
  CP_FOR_EACH (struct cp_module, module, &from->modules)
    if (!cp_table_find (&ran, module->id, 0)
        || cp_table_find (&history->named_modules, module->id, 0))
      profile_copy_module (to, from, module);
}

void
history_apply (struct history *history, struct cp_profile **profile)
{
  /* They speak of the files that were read, and would be false of a sum.  */
  CP_FOR_EACH (struct cp_memo, memo, &(*profile)->memos)
    memo->dropped |= memo->type >= CP_MEMO_HOME && memo->type <= CP_MEMO_FORGOTTEN;
  if (g_hash_table_size (history->cases) > 0)
    (*profile)->generation = 0;
  if (history->keep_all_runs
      || (history->epochs->len + history->home_files->len == 0 && !history->judge_edits_anywhere))
    return;

  g_autoptr (lots_t) lots = lots_new (*profile, &(struct build_namer){ gcda_destination, NULL });
  g_autoptr (ledgers_t) ledgers = ledgers_new ();
  struct trial trial = { .history = history, .ledgers = ledgers };
  judge (&trial, lots);
  cp_pool_release (&trial.pool);
  if (history->epochs->len == 0 && !leaves_any_out (lots))
    return;
  struct cp_profile *rest = lots_copy_rest (lots, *profile);
  add_idle_modules (history, rest, *profile);
  profile_free (*profile);
  *profile = rest;
}

void
history_tell (const struct history *history)
{
  static const char *const causes[CAUSE_COUNT]
      = { [CAUSE_RESET] = "from before 'lcov -z'",
          [CAUSE_DELETION] = "for .gcda files that were deleted",
          [CAUSE_EDIT] = "for code that has been edited",
          [CAUSE_NO_NOTES] = "for units whose .gcno files are gone" };
  for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
    if (history->set_aside[cause])
      note ("set aside %" PRIu64 " run%s %s; '--all-runs' uses every run in the profile",
            history->set_aside[cause], plural (history->set_aside[cause]), causes[cause]);
}
