/* libgcov discards a .gcda file when a build of another shape runs.  The same is right for any
   other edit, and an edit that is undone does not bring back the counts from before it.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "edits.h"
#include "destination.h"

/* What the builds of one .gcda file have in common.  */
struct file
{
  uint64_t path_hash, zero;
  const struct placed *current;
  uint64_t current_ran, others_ran; /* The times of the last runs.  */
  bool has_several_builds, has_notes, current_fits_notes;
  uint32_t notes_stamp;
};

static bool
same_shape (const struct placed *a, const struct placed *b)
{
  return a == b || descriptor_signature (&a->descriptor) == descriptor_signature (&b->descriptor);
}

/* A unit that was imported, or built by an early release, does not say what its code was.  */
static bool
same_build (const struct placed *a, const struct placed *b)
{
  return (a->descriptor.code == b->descriptor.code || !a->descriptor.code || !b->descriptor.code)
         && same_shape (a, b);
}

static void
find_several_builds (struct cp_table *files, struct cp_pool *pool, const struct lots *lots)
{
  CP_FOR_EACH (struct placed, unit, &lots->placed)
    {
      struct file *file = cp_table_get (files, pool, unit->path_hash, 0, sizeof *file);
      if (!file->current)
        file->current = unit;
      else if (unit->path && !file->has_several_builds && !same_build (unit, file->current))
        {
          g_autofree char *name = bytes_to_string (unit->descriptor.name),
                          *notes = notes_path (name, unit->path);
          file->has_several_builds = true;
          file->has_notes = notes && read_notes_stamp (notes, &file->notes_stamp);
        }
      else if (!file->current->descriptor.code)
        file->current = unit;
    }
}

typedef void share_visitor (struct file *, const struct lot *, struct share *, GHashTable *edited);

static void
visit_contested_shares (const struct cp_table *files, const struct lots *lots, share_visitor *visit,
                        GHashTable *edited)
{
  CP_FOR_EACH (struct lot, lot, &lots->table)
    for (EACH_SHARE (share, lot))
      {
        struct file *file = cp_table_find (files, share->unit->path_hash, 0);
        if (file->has_several_builds && !share->left_out)
          visit (file, lot, share, edited);
      }
}

/* The build that matches the .gcno file, or else the one that ran last.  */
static void
choose_current (struct file *file, const struct lot *lot, struct share *share, GHashTable *)
{
  bool fits_notes = file->has_notes && share->stamp == file->notes_stamp;
  if ((COMPARE (fits_notes, file->current_fits_notes)
           ?: COMPARE (lot->run.newest, file->current_ran))
      >= 0)
    {
      file->current = share->unit;
      file->current_ran = lot->run.newest;
      file->current_fits_notes = fits_notes;
    }
}

static void
time_others (struct file *file, const struct lot *lot, struct share *share, GHashTable *)
{
  if (lot->run.newest < file->current_ran && !same_build (share->unit, file->current))
    file->others_ran = MAX (file->others_ran, lot->run.newest);
}

static void
judge (struct file *file, const struct lot *lot, struct share *share, GHashTable *edited)
{
  share->left_out = same_build (share->unit, file->current)
                        ? lot->run.newest < file->others_ran
                        : same_shape (share->unit, file->current);
  if (share->left_out)
    g_hash_table_add (edited, g_strdup (share->unit->path));
}

void
leave_out_edited (struct lots *lots, GHashTable *edited)
{
  struct cp_pool pool = { 0 };
  struct cp_table files = { 0 };
  find_several_builds (&files, &pool, lots);
  visit_contested_shares (&files, lots, choose_current, edited);
  visit_contested_shares (&files, lots, time_others, edited);
  visit_contested_shares (&files, lots, judge, edited);
  cp_pool_release (&pool);
}
