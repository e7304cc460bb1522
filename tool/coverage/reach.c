/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "reach.h"
#include "support/clock.h"
#include "support/parallel.h"
#include "support/path-names.h"
#include <stdlib.h>
#include <sys/stat.h>

struct opener
{
  GArray *units;
  GHashTable *file_names;
  const struct source_rules *rules;
  GMutex lock;
  GHashTable *paths;
};

static void
open_unit (size_t index, void *data)
{
  struct opener *opener = data;
  struct unit *unit = &g_array_index (opener->units, struct unit, index);
  if (!unit_open (unit, opener->rules))
    return;
  bool is_of_interest = false;
  g_mutex_lock (&opener->lock);
  for (guint i = 0; i < unit->notes->files->len; i++)
    if (unit->paths[i])
      {
        g_hash_table_add (opener->paths, (char *)unit->paths[i]);
        is_of_interest
            |= g_hash_table_contains (opener->file_names, strrchr (unit->paths[i], '/') + 1);
      }
  g_mutex_unlock (&opener->lock);
  if (unit->is_stale)
    g_clear_error (&unit->problem);
  if (!is_of_interest)
    unit_close (unit);
}

static void
clear_question (void *element)
{
  struct question *question = element;
  g_array_unref (question->units);
  g_bytes_unref (question->answer);
}

struct inquiry *
inquiry_new (GArray *units, GHashTable *file_names, const struct source_rules *rules,
             bool skips_unusable, GError **error)
{
  g_autoptr (GHashTable) paths = g_hash_table_new (NULL, NULL);
  struct opener opener
      = { .units = units, .file_names = file_names, .rules = rules, .paths = paths };
  parallel_for_long_jobs ("reading .gcno files", units->len, open_unit, &opener);
  if (!units_check (units, skips_unusable, error))
    return NULL;
  struct inquiry *inquiry = g_new (struct inquiry, 1);
  *inquiry = (struct inquiry){ .units = units,
                               .paths = g_ptr_array_new (),
                               .root = rules->root,
                               .questions = g_array_new (false, false, sizeof (struct question)) };
  g_array_set_clear_func (inquiry->questions, clear_question);
  GHashTableIter iterator;
  g_hash_table_iter_init (&iterator, paths);
  for (void *path; g_hash_table_iter_next (&iterator, &path, NULL);)
    g_ptr_array_add (inquiry->paths, path);
  return inquiry;
}

void
inquiry_free (struct inquiry *inquiry)
{
  g_ptr_array_unref (inquiry->paths);
  g_array_unref (inquiry->questions);
  cp_pool_release (&inquiry->pool);
  g_free (inquiry);
}

static GArray *
units_with (const struct inquiry *inquiry, const char *path)
{
  GArray *found = g_array_new (false, false, sizeof (struct unit_file));
  for (EACH_ELEMENT (struct unit, unit, inquiry->units))
    for (guint i = 0; path && unit->notes && i < unit->notes->files->len; i++)
      if (unit->paths[i] == path)
        g_array_append_vals (found, &(struct unit_file){ unit, i }, 1);
  return found;
}

static bool
is_on_lines (const struct notes_place *place, uint32_t file, struct line_range lines)
{
  return place->file == file && place->line >= lines.first && place->line <= lines.last;
}

/* Note which counts the probe needs of a unit, and return whether there are any.  */
static bool
note_needs (struct inquiry *inquiry, const struct probe *probe, struct unit_file of)
{
  const struct notes *notes = of.unit->notes;
  bool has_code = false;
  for (const struct build *build = of.unit->newest; probe->reach == REACH_UNITS && build;
       build = build->older)
    cp_table_get (&inquiry->signatures, &inquiry->pool, build->signature, 0, KEY_ONLY);
  for (EACH_ELEMENT (struct notes_function, function, notes->functions))
    for (uint32_t i = 0; probe->reach == REACH_LINES && i < function->place_count; i++)
      if (is_on_lines (&notes->places[function->first_place + i], of.file, probe->lines))
        {
          has_code = cp_table_get (&inquiry->idents, &inquiry->pool, function->ident, 0, KEY_ONLY);
          break;
        }
  return has_code;
}

static bool
ask (struct inquiry *inquiry, struct probe probe, const char *name, GArray *units)
{
  struct question question = { probe, g_intern_string (name), g_array_ref (units), NULL };
  g_array_append_val (inquiry->questions, question);
  bool has_code = false;
  for (EACH_ELEMENT (struct unit_file, of, units))
    has_code |= note_needs (inquiry, &probe, *of);
  return has_code;
}

static void
tell_of_rebuild (const char *name, const GArray *units)
{
  for (EACH_ELEMENT (struct unit_file, of, units))
    if (of->unit->is_stale || of->unit->newest->older)
      return note (
          "%s: has been compiled again; a test that has not run since counts as reaching all "
          "lines of the functions that it ran",
          name);
}

static const char *
find_source (const struct inquiry *inquiry, const char *name, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (name, inquiry->root),
                  *real = realpath (whole, NULL);
  const char *found = NULL, *another = NULL;
  for (EACH (char, path, inquiry->paths))
    if (g_str_equal (path, whole))
      return path;
    else if (path_ends_with (path, name) || g_strcmp0 (path, real) == 0)
      another = found, found = path;
  if (another)
    set_error (error, "give more of its path", "%s: could be %s or %s", name, found, another);
  else if (!found)
    set_error (error, "'compactprof report' lists the files that have code",
               "%s: is in no unit of the profile", name);
  return another ? NULL : found;
}

bool
ask_about_lines (struct inquiry *inquiry, const char *name, struct line_range lines, GError **error)
{
  const char *path = find_source (inquiry, name, error);
  if (!path)
    return false;
  g_autoptr (GArray) units = units_with (inquiry, path);
  struct stat status;
  for (EACH_ELEMENT (struct unit_file, of, units))
    if (stat (path, &status) == 0 && nanoseconds (status.st_mtim) > of->unit->compiled)
      {
        warning ("%s: is newer than its .gcno file, so its lines go by the numbers that they had; "
                 "'--diff' follows an edit",
                 name);
        break;
      }
  tell_of_rebuild (name, units);
  return ask (inquiry, (struct probe){ REACH_LINES, lines, lines, NEW }, name, units)
         || set_error (error, "give a line with a statement, a range FILE:N-M, or '--function'",
                       "%s:%u: has no code", name, lines.first);
}

/* The sides that a unit may have been compiled from, as bits.  None if it fits neither.  */
static unsigned
possible_sides (const struct changed_file *file, const sides_t *sides, struct unit_file of)
{
  struct misfits misfits[2];
  bool fits[2];
  for (enum side side = OLD; side <= NEW; side++)
    {
      misfits[side] = count_misfits (sides, side, (struct file_notes){ of.unit->notes, of.file });
      fits[side] = misfits[side].impossible == 0 && file->paths[side] == of.unit->paths[of.file];
    }
  if (!fits[OLD] || !fits[NEW])
    return fits[OLD] << OLD | fits[NEW] << NEW;
  if (file->modified <= of.unit->compiled)
    return 1 << file->on_disk;
  /* After a fresh checkout, sources are newer than their notes without having changed.  */
  return (misfits[OLD].unlikely <= misfits[NEW].unlikely) << OLD
         | (misfits[NEW].unlikely <= misfits[OLD].unlikely) << NEW;
}

static void
ask_about_side (struct inquiry *inquiry, const char *name, const sides_t *sides, enum side built,
                GArray *units, bool only_lines)
{
  g_autoptr (GArray) notes = g_array_new (false, false, sizeof (struct file_notes));
  for (EACH_ELEMENT (struct unit_file, of, units))
    g_array_append_vals (notes, &(struct file_notes){ of->unit->notes, of->file }, 1);
  g_autoptr (GArray) probes = find_probes (sides, built, notes, only_lines);
  for (EACH_ELEMENT (struct probe, probe, probes))
    {
      if (units->len == 0)
        probe->reach = REACH_ALL;
      ask (inquiry, *probe, name, units);
    }
}

static void
ask_about_source (struct inquiry *inquiry, const struct changed_file *file, bool only_lines)
{
  g_autoptr (sides_t) sides = sides_new (file);
  g_autoptr (GArray) units = units_with (inquiry, file->paths[OLD]),
                     renamed = units_with (
                         inquiry, file->paths[NEW] != file->paths[OLD] ? file->paths[NEW] : NULL),
                     of_old = units_with (inquiry, NULL), of_new = units_with (inquiry, NULL);
  g_array_append_vals (units, renamed->data, renamed->len);
  tell_of_rebuild (file->name, units);
  for (EACH_ELEMENT (struct unit_file, of, units))
    {
      unsigned possible = possible_sides (file, sides, *of);
      if (!possible)
        {
          warning (
              "%s: was compiled from neither side of the patch, so every test is selected; make "
              "the patch against the sources of the runs",
              file->name);
          return (void)ask (inquiry, (struct probe){ .reach = REACH_ALL }, file->name, units);
        }
      if (possible & 1 << OLD)
        g_array_append_val (of_old, *of);
      if (possible & 1 << NEW)
        g_array_append_val (of_new, *of);
    }
  if (of_old->len > 0 || units->len == 0)
    ask_about_side (inquiry, file->name, sides, OLD, of_old, only_lines);
  if (of_new->len > 0)
    ask_about_side (inquiry, file->name, sides, NEW, of_new, only_lines);
}

/* A file that no unit has code from.  */
static void
ask_about_other (struct inquiry *inquiry, const struct patch_file *entry,
                 const struct changed_file *file, bool only_lines)
{
  g_autoptr (GArray) none = units_with (inquiry, NULL);
  const struct hunk *first = &g_array_index (entry->hunks, struct hunk, 0);
  if (file_kind (file->name) == FILE_OTHER)
    note ("%s: is not compiled code, so no test is selected for it", file->name);
  else if (!entry->names[OLD]) /* Whatever comes to use a new file is a change of its own.  */
    ask (inquiry, (struct probe){ REACH_LINES, { 1, 0 }, { 1, first->count[NEW] }, NEW },
         file->name, none);
  else if (file->lines)
    ask_about_source (inquiry, file, only_lines);
  else if (!only_lines)
    ask (
        inquiry,
        (struct probe){ .reach = REACH_ALL,
                        .shown = { first->before[NEW] + 1, first->before[NEW] + first->count[NEW] },
                        .shown_side = NEW },
        file->name, none);
}

bool
ask_about_patch (struct inquiry *inquiry, const struct patch *patch, bool only_lines,
                 GError **error)
{
  for (EACH_ELEMENT (struct patch_file, entry, patch->files))
    {
      g_autoptr (changed_file_t) file
          = changed_file_new (entry, inquiry->paths, inquiry->root, error);
      if (!file)
        return false;
      if (file->paths[OLD] || file->paths[NEW])
        ask_about_source (inquiry, file, only_lines);
      else
        ask_about_other (inquiry, entry, file, only_lines);
    }
  if (patch->binary_files > 0)
    note ("the patch does not show how %zu binary file%s changed, so no test is selected for that",
          patch->binary_files, plural (patch->binary_files));
  return true;
}

bool
inquiry_needs (struct inquiry *inquiry, uint64_t signature, uint32_t ident)
{
  return cp_table_find (&inquiry->idents, ident, 0)
         || cp_table_find (&inquiry->signatures, signature, 0);
}

static void
add_flagged (label_set **set, const bool *flags, const struct labels *labels)
{
  g_autoptr (label_set) flagged = label_set_of_flags (flags, labels->names->len);
  label_set_add (set, flagged);
}

static void
flag_unit_labels (bool *flags, const struct labels *labels, const GArray *units)
{
  for (EACH_ELEMENT (struct unit_file, of, units))
    for (const struct build *build = of->unit->newest; build; build = build->older)
      for (EACH_ELEMENT (struct part, part, build->parts))
        flags[label_of_group (labels, part->group)] = true;
}

static uint64_t
program_key (const struct cp_run *run)
{
  return run->program.size ? cp_hash (run->program.data, run->program.size) : run->module_id;
}

/* A program may read a library's data without running any of its code.  */
static void
flag_program_labels (bool *flags, const struct labels *labels, const GArray *units,
                     const struct cp_profile *profile)
{
  struct cp_pool pool = { 0 };
  struct cp_table hashes = { 0 }, modules = { 0 }, programs = { 0 };
  for (EACH_ELEMENT (struct unit_file, of, units))
    for (const struct build *build = of->unit->newest; build; build = build->older)
      cp_table_get (&hashes, &pool, build->descriptor.hash, 0, KEY_ONLY),
          cp_table_get (&hashes, &pool, build->home_unit, 0, KEY_ONLY);
  CP_FOR_EACH (struct cp_module, module, &profile->modules)
    for (size_t i = 0; i < cp_module_size (module); i++)
      if (cp_table_find (&hashes, cp_module_member (module, i).unit_hash, 0))
        cp_table_get (&modules, &pool, module->id, 0, KEY_ONLY);
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (cp_table_find (&modules, group->run.module_id, 0))
      cp_table_get (&programs, &pool, program_key (&group->run), 0, KEY_ONLY);
  CP_FOR_EACH (struct cp_group, group, &profile->groups)
    if (cp_table_find (&programs, program_key (&group->run), 0))
      flags[label_of_group (labels, group)] = true;
  cp_pool_release (&pool);
}

static void
answer_widely (struct question *question, const struct cp_profile *profile,
               const struct labels *labels)
{
  g_autofree bool *flags = g_new0 (bool, labels->names->len);
  if (question->probe.reach == REACH_UNITS)
    flag_unit_labels (flags, labels, question->units);
  else if (question->probe.reach == REACH_PROGRAMS)
    flag_program_labels (flags, labels, question->units, profile);
  else
    CP_FOR_EACH (struct cp_group, group, &profile->groups)
      flags[label_of_group (labels, group)] = true;
  add_flagged (&question->answer, flags, labels);
}

static void
answer_from_unit (struct inquiry *inquiry, const struct unit *unit, const struct labels *labels)
{
  g_autoptr (GPtrArray) block_labels = labels_of_blocks (labels, unit, true);
  const struct notes_place *places = unit->notes->places, *end = places + unit->notes->place_count;
  for (EACH_ELEMENT (struct question, question, inquiry->questions))
    for (EACH_ELEMENT (struct unit_file, of, question->units))
      if (of->unit == unit && question->probe.reach == REACH_LINES)
        for (const struct notes_place *place = places; place < end; place++)
          if (is_on_lines (place, of->file, question->probe.lines))
            label_set_add (&question->answer, block_labels->pdata[place->block]);
}

void
answer_questions (struct inquiry *inquiry, const struct cp_profile *profile,
                  const struct builds *builds, const struct labels *labels)
{
  for (EACH_ELEMENT (struct unit, unit, inquiry->units))
    if (unit->notes)
      {
        unit->newest = builds_find (builds, unit->newest);
        unit->build = unit->build ? builds_find (builds, unit->build) : NULL;
        answer_from_unit (inquiry, unit, labels);
      }
  for (EACH_ELEMENT (struct question, question, inquiry->questions))
    if (question->probe.reach != REACH_LINES)
      answer_widely (question, profile, labels);
}
