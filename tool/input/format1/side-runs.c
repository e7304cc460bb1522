/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "side-runs.h"
#include "input/listing.h"
#include "profile.h"
#include "side-file.h"
#include <unistd.h>

/* Those of dead programs are copied later, one at a time.  */
GPtrArray *
format1_open_side_files (struct loader *loader, const char *profile)
{
  GPtrArray *sides = g_ptr_array_new_with_free_func ((GDestroyNotify)format1_side_free);
  g_autoptr (GPtrArray) paths = list_companions (profile, ROLE_SIDE_FILE);
  for (EACH (char, path, paths))
    {
      struct format1_side *side = is_format1_side_name (path) && is_first_visit (loader, path)
                                      ? format1_side_open (path)
                                      : NULL;
      if (!side)
        continue;
      if (side->running && !side->arena.problem)
        format1_side_copy (side);
      g_ptr_array_add (sides, side);
    }
  return sides;
}

void
format1_forget_vanished (GPtrArray *sides)
{
  for (guint i = sides->len; i-- > 0;)
    if (access (((struct format1_side *)sides->pdata[i])->path, F_OK) != 0)
      g_ptr_array_remove_index (sides, i);
}

static void
add_run (struct loader *loader, struct format1_side *side, uint64_t receipt)
{
  struct cp_pool pool = { 0 };
  struct cp_counts counts = { .pool = &pool };
  struct cp_run run;
  loader->path = side->path;
  if (format1_unwritten_run (&side->arena, receipt, &run, &counts)
      && loader_add_run (loader, &run, &counts))
    ++*(side->running ? &sources.running : &sources.killed);
  if (side->arena.header.incomplete)
    warning ("%s: could not grow, as when the disk is full, so some counts are missing",
             side->path);
  cp_pool_release (&pool);
}

void
format1_add_side_files (struct loader *loader, const char *profile, GPtrArray *sides, bool owned)
{
  if (sides->len == 0)
    return;
  struct checker *checker = checker_new (loader->profile);
  size_t orphans = 0;
  for (size_t total = sides->len; sides->len > 0; g_ptr_array_set_size (sides, sides->len - 1))
    {
      struct format1_side *side = sides->pdata[sides->len - 1];
      uint64_t receipt = cp_profile_sequence (loader->profile, side->live_id, FORMAT1_PART);
      side->arena.checker = checker;
      if (!side->arena.problem && receipt != CP_FINAL_SEQUENCE)
        {
          if (!owned || !find_module (loader->profile, side->arena.header.module_id))
            orphans++;
          else if (side->running ? side->copy != NULL : format1_side_copy (side))
            add_run (loader, side, receipt);
        }
      if (side->arena.problem)
        report_damage (loader, side->path, "%s", side->arena.problem);
      progress ("reading side files", total - sides->len + 1, total);
    }
  if (orphans)
    warning ("%s: skipped %zu side file%s of an earlier profile of this name; 'compactprof reset' "
             "deletes them",
             profile, orphans, plural (orphans));
  checker_free (checker);
}
