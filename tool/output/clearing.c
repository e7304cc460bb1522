/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "clearing.h"
#include "gcov/gcda.h"
#include "input/walk.h"
#include "support/clock.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct clearing
{
  struct ledgers *ledgers;
  struct command_start start;
  GHashTable *targets;
  struct cp_pool pool;
  struct cp_table batches; /* The set of those that old targets were written in.  */
  size_t others_deleted;
};

static bool
is_old_target (const struct target *target, struct ledgers *ledgers, struct command_start start)
{
  return !target->skipped && !target->written
         && ledgers_find (ledgers, target->build->name).written < start.time
         && g_file_test (target->build->name, G_FILE_TEST_IS_REGULAR);
}

bool
has_old_target (const struct conversion *conversion, struct ledgers *ledgers,
                struct command_start start)
{
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (is_old_target (target, ledgers, start))
      return true;
  return false;
}

/* A file that no ledger knows is libgcov's, which may have written it during the command.  */
static bool
is_old_bystander (const struct clearing *clearing, const char *path)
{
  struct stat status;
  uint64_t batch = ledgers_find (clearing->ledgers, path).written;
  if (batch
          ? batch >= clearing->start.time
          : stat (path, &status) != 0 || nanoseconds (status.st_mtim) >= clearing->start.file_time)
    return false;
  g_autofree char *notes = notes_path (path, path);
  return notes || (batch && cp_table_find (&clearing->batches, batch, 0));
}

static void
clear_file (const char *path, const char *name, void *data)
{
  struct clearing *clearing = data;
  bool is_target = g_hash_table_contains (clearing->targets, path);
  if (!g_str_has_suffix (name, GCDA_SUFFIX) || !(is_target || is_old_bystander (clearing, path)))
    return;
  if (unlink (path) == 0)
    {
      ledgers_record (clearing->ledgers, path, NULL);
      clearing->others_deleted += !is_target;
    }
  else if (!is_target && errno != ENOENT)
    warning ("%s: holds counts of an earlier command, and cannot be deleted: %s", path,
             g_strerror (errno));
}

size_t
clear_old_files (const struct conversion *conversion, struct ledgers *ledgers,
                 GHashTable *directories, struct command_start start)
{
  g_autoptr (GHashTable) targets = path_set_new ();
  struct clearing clearing = { .ledgers = ledgers, .start = start, .targets = targets };
  for (EACH_ELEMENT (struct target, target, conversion->targets))
    if (is_old_target (target, ledgers, start))
      {
        path_set_add (targets, target->build->name);
        cp_table_get (&clearing.batches, &clearing.pool,
                      ledgers_find (ledgers, target->build->name).written, 0, KEY_ONLY);
      }
  g_autoptr (GPtrArray) sorted = path_set_list (directories);
  for (EACH (char, directory, sorted))
    walk_directory (directory, false, clear_file, &clearing, NULL);
  cp_pool_release (&clearing.pool);
  return clearing.others_deleted;
}
