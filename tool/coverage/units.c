/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "units.h"
#include "gcov/destination.h"
#include "input/walk.h"
#include "paths.h"
#include "support/clock.h"
#include <stdlib.h>
#include <sys/stat.h>

constexpr int MAX_MESSAGES = 10;

static void
clear_unit (void *element)
{
  struct unit *unit = element;
  unit_close (unit);
  g_free (unit->notes_path);
  g_clear_error (&unit->problem);
}

GArray *
units_new (const struct builds *builds)
{
  GArray *units = g_array_new (false, false, sizeof (struct unit));
  g_array_set_clear_func (units, clear_unit);
  for (EACH (struct build, newest, builds->newest))
    {
      struct unit unit = { .newest = newest, .notes_path = find_notes (newest) };
      g_array_append_val (units, unit);
    }
  return units;
}

static bool
is_new_file (GHashTable *seen, const char *path)
{
  return g_hash_table_add (seen, realpath (path, NULL) ?: g_strdup (path));
}

struct notes_search
{
  GArray *units;
  GHashTable *seen;
};

static void
add_if_notes (const char *path, const char *name, void *data)
{
  const struct notes_search *search = data;
  /* CMake and configure leave the notes of programs that they built to try the compiler.  */
  if (g_str_has_suffix (name, NOTES_SUFFIX) && !strstr (path, "/CompilerId")
      && !g_str_has_suffix (name, "conftest" NOTES_SUFFIX) && is_new_file (search->seen, path))
    g_array_append_vals (search->units, &(struct unit){ .notes_path = g_strdup (path) }, 1);
}

bool
units_add_directory (GArray *units, const char *directory, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (EACH_ELEMENT (struct unit, unit, units))
    if (unit->notes_path)
      is_new_file (seen, unit->notes_path);
  return walk_directory (directory, true, add_if_notes, &(struct notes_search){ units, seen },
                         error);
}

/* The stamp is not enough: under -frandom-seed all builds have the same.  */
static bool
build_fits (const struct build *build, const struct notes *notes)
{
  struct cp_descriptor rest = build->descriptor;
  for (struct cp_function_shape shape; cp_descriptor_next (&rest, &shape);)
    if (!notes_function_fits (notes_find (notes, shape.ident), &shape))
      return false;
  return build_has_stamp (build, notes->stamp);
}

static void
choose_build (struct unit *unit)
{
  for (unit->build = unit->newest; unit->build; unit->build = unit->build->older)
    if (build_fits (unit->build, unit->notes))
      break;
  unit->is_stale = unit->newest && !unit->build;
  if (unit->is_stale)
    set_error (&unit->problem, "run the rebuilt program, or restore the .gcno files of the runs",
               "%s: is from another compilation than any of the runs", unit->notes_path);
  else if (unit->build && !(unit->build->descriptor.kinds & 1u << CP_ARCS))
    {
      set_error (&unit->problem, "compile with --coverage", "%s: its unit counts no lines",
                 unit->notes_path);
      unit->build = NULL;
    }
}

bool
unit_open (struct unit *unit, const struct source_rules *rules)
{
  if (!unit->notes_path)
    return set_error (&unit->problem,
                      "compile with --coverage or -ftest-coverage, and keep the .gcno files; if "
                      "they have moved, use '--prefix-map OLD=NEW'",
                      "%.*s" NOTES_SUFFIX ": is missing",
                      (int)MAX (strlen (unit->newest->name), strlen (NOTES_SUFFIX))
                          - (int)strlen (NOTES_SUFFIX),
                      unit->newest->name);
  if (!(unit->notes = notes_read (unit->notes_path, &unit->problem)))
    return false;
  struct stat status;
  if (stat (unit->notes_path, &status) == 0)
    unit->compiled = nanoseconds (status.st_mtim);
  choose_build (unit);

  const GPtrArray *files = unit->notes->files;
  unit->paths = g_new (const char *, files->len);
  for (guint i = 0; i < files->len; i++)
    {
      const char *name = files->pdata[i];
      const char *path
          = source_path (unit->notes->directory, name, rules->prefix_maps, rules->root);
      bool is_no_file = g_str_equal (name, "<built-in>") || g_str_equal (name, "<command-line>");
      unit->paths[i]
          = is_no_file || (!rules->with_system_headers && is_system_header (path)) ? NULL : path;
    }
  return true;
}

void
unit_close (struct unit *unit)
{
  g_clear_pointer (&unit->notes, notes_free);
  g_clear_pointer (&unit->paths, g_free);
}

bool
units_check (const GArray *units, bool tolerated, GError **error)
{
  g_autoptr (GPtrArray) remedies = g_ptr_array_new ();
  size_t count = 0;
  for (EACH_ELEMENT (struct unit, unit, units))
    if (unit->problem)
      {
        if (++count <= MAX_MESSAGES)
          (tolerated ? warning : report_error) ("%s%s", unit->problem->message,
                                                !tolerated       ? ""
                                                : unit->is_stale ? "; counting it as never run"
                                                                 : "; leaving it out");
        const char *remedy = error_remedy (unit->problem);
        if (remedy && !g_ptr_array_find_with_equal_func (remedies, remedy, g_str_equal, NULL))
          g_ptr_array_add (remedies, (char *)remedy);
      }
  if (count > MAX_MESSAGES)
    note ("and so on for %zu more units", count - MAX_MESSAGES);
  for (EACH (char, remedy, remedies))
    note ("%s", remedy);
  return count == 0 || tolerated
         || set_error (error, "'--skip-unusable' goes on without the counts of those units", "%s",
                       "");
}
