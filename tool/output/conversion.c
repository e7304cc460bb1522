/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "conversion.h"
#include "gcov/gcda.h"
#include "input/files.h"
#include "support/parallel.h"
#include "support/staging.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

constexpr int TYPICAL_SIZE = 1000;

struct conversion *
conversion_plan (const struct cp_profile *profile, const struct placement *placement,
                 GHashTable *edited)
{
  struct conversion *conversion = g_new0 (struct conversion, 1);
  conversion->builds = builds_new (profile, &(struct build_namer){ gcda_destination, placement });
  conversion->targets = g_array_new (false, false, sizeof (struct target));
  for (EACH (struct build, newest, conversion->builds->newest))
    {
      struct target target = target_choose (newest);
      target.was_edited = edited && g_hash_table_contains (edited, newest->name);
      g_array_append_val (conversion->targets, target);
    }
  return conversion;
}

void
conversion_free (struct conversion *conversion)
{
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    {
      g_free (target->staged);
      g_free (target->problem);
    }
  g_array_unref (conversion->targets);
  builds_free (conversion->builds);
  g_free (conversion);
}

/* A profile from elsewhere could name any file.  */
static bool
has_safe_name (const struct target *target)
{
  return g_str_has_suffix (target->build->name, GCDA_SUFFIX);
}

GHashTable *
conversion_directories (const struct conversion *conversion)
{
  GHashTable *directories = path_set_new ();
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (!target->skipped && has_safe_name (target))
      g_hash_table_add (directories, g_path_get_dirname (target->build->name));
  return directories;
}

static struct target *
target_at (void *conversion, size_t index)
{
  return &g_array_index (((struct conversion *)conversion)->targets, struct target, index);
}

static void
write_target (const struct conversion *conversion, struct target *target, struct cp_bytes old)
{
  const char *path = target->build->name;
  g_autoptr (GByteArray) contents = g_byte_array_sized_new (TYPICAL_SIZE);
  target_compose (target, conversion->existing, old, contents);
  if (target->problem || conversion->dry_run)
    return;
  /* An equal file only needs to look as new as the profile.  */
  if (cp_bytes_compare (old, buffer_bytes (contents)) == 0
      && utimensat (AT_FDCWD, path, NULL, 0) == 0)
    return;
  target->created = target->missing && create_file (path, contents->data, contents->len);
  if (!target->created
      && !(target->staged = stage_file (path, contents->data, contents->len, false)))
    target_fail (target, "write");
}

static void
stage_if_present (size_t index, void *data)
{
  const struct conversion *conversion = data;
  struct target *target = target_at (data, index);
  if (target->skipped || target->written || staging_interrupted ())
    return;
  g_autoptr (GByteArray) old = g_byte_array_new ();
  struct stat status;
  if (!has_safe_name (target))
    target->problem = g_strdup ("will not be written, since its name does not end in " GCDA_SUFFIX);
  else if (read_file (target->build->name, old, &status)
           || (errno == EACCES && conversion->existing == EXISTING_REPLACE))
    write_target (conversion, target, buffer_bytes (old));
  else if (!(target->missing = errno == ENOENT))
    target_fail (target, "read");
}

static void
create_if_missing (size_t index, void *data)
{
  struct target *target = target_at (data, index);
  if (target->missing && !staging_interrupted ())
    write_target (data, target, cp_text (NULL));
}

static void
commit_target (size_t index, void *data)
{
  struct target *target = target_at (data, index);
  if (target->staged && rename (target->staged, target->build->name) != 0)
    target_fail (target, "replace");
  else
    g_clear_pointer (&target->staged, g_free);
  target->written = !target->skipped && !target->problem;
}

static void
record_target (const struct conversion *conversion, const struct target *target,
               struct ledgers *ledgers)
{
  struct ledger_entry entry = target->entry;
  bool added = conversion->existing == EXISTING_ADD && !target->missing;
  if (target->missing)
    entry.created = conversion->time;
  if (!added)
    entry.replaced = conversion->time;
  entry.written = conversion->batch;
  entry.code = target->build->descriptor.code;
  entry.has_unkept_runs = (added && entry.has_unkept_runs) || conversion->has_unkept_runs;
  entry.is_provisional = conversion->is_provisional && conversion->existing != EXISTING_ADD;
  ledgers_record (ledgers, target->build->name, &entry);
}

static bool
would_lose_counts (const struct conversion *conversion)
{
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (target->would_lose_counts)
      return true;
  return false;
}

/* Until the last step, which only renames, everything can be undone.  */
bool
conversion_write (struct conversion *conversion, struct ledgers *ledgers)
{
  size_t count = conversion->targets->len;
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    {
      target->entry = ledgers_find (ledgers, target->build->name);
      target->may_go = target->entry.is_provisional && conversion->has_only_kept_runs;
      target->must_stay = target->entry.has_unkept_runs && conversion->has_only_kept_runs;
    }
  parallel_for ("checking .gcda files", count, stage_if_present, conversion);
  bool committed = !would_lose_counts (conversion);
  if (committed)
    parallel_for ("creating .gcda files", count, create_if_missing, conversion);
  if ((committed &= !staging_interrupted ()))
    parallel_for ("renaming .gcda files", count, commit_target, conversion);
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (target->staged)
      unlink (target->staged);
    else if (target->created && !committed)
      unlink (target->build->name);
    else if (target->written && conversion->keeps_ledgers)
      record_target (conversion, target, ledgers);
  return committed;
}
