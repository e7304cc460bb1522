/* A process that holds leases must never wait for a ledger's lock, whose holder may be waiting to
   open a leased file.  SPDX-License-Identifier: GPL-3.0-or-later  */
#include "delivery.h"
#include "draining.h"
#include "gcov/edits.h"
#include "input/arrivals.h"
#include "support/clock.h"
#include "support/staging.h"
#include <unistd.h>

static void
close_descriptor (void *fd)
{
  close (*(int *)fd);
}

void
delivery_start (struct delivery *delivery)
{
  delivery->total = profile_new ();
  delivery->written = path_set_new ();
  delivery->problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  leases_init (&delivery->leases);
  delivery->arrivals = arrivals_new (delivery->profile);
  delivery->entered = path_set_new ();
  delivery->attendance = g_array_new (false, false, sizeof (int));
  g_array_set_clear_func (delivery->attendance, close_descriptor);
}

void
delivery_finish (struct delivery *delivery)
{
  profile_free (delivery->total);
  g_hash_table_unref (delivery->written);
  g_hash_table_unref (delivery->problems);
  g_free (delivery->shared_directory);
  g_clear_error (&delivery->error);
  leases_clear (&delivery->leases);
  arrivals_free (delivery->arrivals);
  g_hash_table_unref (delivery->entered);
  g_array_unref (delivery->attendance);
  g_free (delivery->hub);
}

static struct conversion *
plan (const struct delivery *delivery, const struct cp_profile *profile)
{
  struct conversion *conversion = conversion_plan (profile, &delivery->placement, NULL);
  conversion->existing = EXISTING_ADD;
  conversion->keeps_ledgers = conversion->has_unkept_runs = true;
  conversion->time = time_now ();
  conversion->batch = delivery->start.time;
  return conversion;
}

/* Clearing the files of a command that is still running would leave a part of its counts.  Shards
   that add would take the leases from one another after every program, so the later ones wait.  */
static void
look_for_company (struct delivery *delivery, const GPtrArray *directories)
{
  for (EACH (char, directory, directories))
    if (!delivery->shared_directory && !g_hash_table_contains (delivery->entered, directory)
        && ledger_is_attended (directory))
      {
        delivery->shared_directory = g_strdup (directory);
        if (delivery->keeps_old_counts && delivery->pace == PACE_ON_DEMAND)
          delivery->pace = PACE_AT_END;
      }
}

static void
attend (struct delivery *delivery, const GPtrArray *directories)
{
  for (EACH (char, directory, directories))
    if (path_set_add (delivery->entered, directory) && !delivery->has_stepped_aside
        && delivery->attendance->len < spare_descriptors () / 2)
      {
        int fd = ledger_attend (directory);
        if (fd >= 0)
          g_array_append_val (delivery->attendance, fd);
      }
}

/* Lock the conversion's directories, and clear what is old.  False if that means waiting, and WAIT
   is not set.  */
static bool
enter (struct delivery *delivery, const struct conversion *conversion, struct ledgers *ledgers,
       bool wait)
{
  g_autoptr (GHashTable) own = conversion_directories (conversion),
                         all = conversion_directories (conversion);
  if (delivery->hub)
    path_set_add (all, delivery->hub);
  bool clears = !delivery->keeps_old_counts && !delivery->shared_directory, has_old = false;
  do
    {
      if (!ledgers_lock (ledgers, all, wait))
        return false;
      has_old = clears && has_old_target (conversion, ledgers, delivery->start);
      if (clears)
        ledgers_add_linked (ledgers, all, has_old ? NULL : delivery->entered);
    }
  while (!ledgers_cover (ledgers, all));

  g_autoptr (GPtrArray) directories = path_set_list (all);
  g_autoptr (GHashTable) to_clear = path_set_new ();
  for (EACH (char, directory, directories))
    if (has_old || !g_hash_table_contains (delivery->entered, directory))
      path_set_add (to_clear, directory);
  look_for_company (delivery, directories);
  if (clears && !delivery->shared_directory)
    delivery->others_deleted += clear_old_files (conversion, ledgers, to_clear, delivery->start);
  if (!delivery->hub)
    delivery->hub = g_strdup (ledgers_choose_hub (ledgers, own));
  if (delivery->hub)
    ledgers_link (ledgers, own, delivery->hub);
  attend (delivery, directories);
  return true;
}

/* A program announces its start with an empty run, which is of no use afterwards.  */
static void
add_to_total (struct cp_profile *total, const struct cp_profile *runs)
{
  CP_FOR_EACH (struct cp_group, group, &runs->groups)
    if (group->run.runs > 0 || group->counts.functions.count > 0)
      {
        if (!find_module (total, group->run.module_id))
          profile_copy_module (total, runs, find_module (runs, group->run.module_id));
        cp_counts_merge (&cp_profile_add_run (total, &group->run, 1)->counts, &group->counts, 1);
      }
}

/* The runs that have ended since the last time, but for those of code that was edited.  */
static struct cp_profile *
take_runs (struct delivery *delivery)
{
  if (delivery->error || !g_file_test (delivery->profile, G_FILE_TEST_EXISTS))
    return NULL;
  struct cp_profile *runs
      = drain_profile (delivery->profile, delivery->skips_damaged, &delivery->error);
  if (!runs)
    return NULL;
  add_to_total (delivery->total, runs);
  g_autoptr (lots_t) lots
      = lots_new (runs, &(struct build_namer){ gcda_destination, &delivery->placement });
  g_autoptr (GHashTable) edited = path_set_new ();
  leave_out_edited (lots, edited);
  struct cp_profile *current = lots_copy_rest (lots, runs);
  profile_free (runs);
  return current;
}

static void
add_to_leased_files (struct delivery *delivery, struct conversion *conversion)
{
  g_autoptr (ledgers_t) ledgers = ledgers_new ();
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (leases_hold (&delivery->leases, target->build->name))
      {
        target->entry = ledgers_find (ledgers, target->build->name);
        leases_add_counts (&delivery->leases, target);
        target->skipped = !target->written;
      }
    else
      target->skipped = g_hash_table_contains (delivery->leases.deleted, target->build->name);
}

static void
note_outcome (struct delivery *delivery, const struct conversion *conversion)
{
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    {
      if (target->problem)
        g_hash_table_replace (delivery->problems, g_strdup (target->build->name),
                              g_strdup (target->problem));
      else if (target->written)
        path_set_add (delivery->written, target->build->name);
      /* A killed program does not wait for its counts to be written.  */
      if (target->written && delivery->pace == PACE_EAGER)
        leases_watch (&delivery->leases, target->build->name);
      delivery->adjusted += target->adjusted;
    }
}

void
delivery_flush (struct delivery *delivery)
{
  leases_were_disturbed (&delivery->leases);
  struct cp_profile *runs = take_runs (delivery);
  arrivals_forget (delivery->arrivals);
  if (!runs)
    return leases_release (&delivery->leases);

  struct conversion *conversion = plan (delivery, runs);
  add_to_leased_files (delivery, conversion);
  leases_release (&delivery->leases);
  g_autoptr (ledgers_t) ledgers = ledgers_new ();
  enter (delivery, conversion, ledgers, true);
  conversion_write (conversion, ledgers);
  note_outcome (delivery, conversion);
  conversion_free (conversion);
  profile_free (runs);
}

static bool
lease_targets (struct delivery *delivery, const struct conversion *conversion)
{
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    {
      enum lease_result result
          = target->written ? leases_take (&delivery->leases, target->build->name) : LEASE_TAKEN;
      if (result == LEASE_IMPOSSIBLE)
        delivery->pace = PACE_EAGER;
      if (result != LEASE_TAKEN)
        return false;
    }
  return true;
}

/* Make the files of the empty runs NEWS exist, and lease them.  False if the counts cannot wait. */
static bool
put_off (struct delivery *delivery, const struct cp_profile *news)
{
  g_autoptr (conversion_t) conversion = plan (delivery, news);
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    target->skipped = leases_hold (&delivery->leases, target->build->name);
  g_autoptr (ledgers_t) ledgers = ledgers_new ();
  if (!enter (delivery, conversion, ledgers, g_hash_table_size (delivery->leases.descriptors) == 0))
    return false;
  conversion_write (conversion, ledgers);
  return delivery->pace == PACE_AT_END || lease_targets (delivery, conversion);
}

void
delivery_catch_up (struct delivery *delivery)
{
  if (leases_were_disturbed (&delivery->leases))
    delivery_flush (delivery);
  struct cp_profile *news
      = delivery->pace == PACE_AT_END ? NULL : arrivals_take (delivery->arrivals);
  if (!news)
    return;
  if (delivery->pace == PACE_EAGER || !put_off (delivery, news))
    delivery_flush (delivery);
  profile_free (news);
}

void
delivery_step_aside (struct delivery *delivery)
{
  delivery->keeps_old_counts = true;
  delivery->pace = PACE_EAGER;
  g_array_set_size (delivery->attendance, 0);
  delivery->has_stepped_aside = true;
}
