/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "coverage.h"
#include "changed-file.h"
#include "exclusions.h"
#include "paths.h"
#include "support/parallel.h"
#include "support/path-names.h"
#include <errno.h>
#include <stdatomic.h>

constexpr int MAX_WARNINGS = 10;

struct collector
{
  const struct coverage_request *request;
  GArray *units;
  GPtrArray **unit_files; /* For each unit.  */
  atomic_size_t adjusted;
  GPtrArray *files;
  GHashTable *changed_lines; /* By path.  */
  char **problems;           /* For each file.  */
};

static void
count_one_unit (size_t index, void *data)
{
  struct collector *collector = data;
  const struct coverage_request *request = collector->request;
  struct unit *unit = &g_array_index (collector->units, struct unit, index);
  size_t adjusted = 0;
  if (unit_open (unit, &request->sources))
    collector->unit_files[index]
        = count_unit (unit, request->labels, request->label_detail, &adjusted);
  unit_close (unit);
  collector->adjusted += adjusted;
}

static int
by_path (const void *left, const void *right)
{
  return strcmp ((*(struct file_coverage *const *)left)->path,
                 (*(struct file_coverage *const *)right)->path);
}

static void
gather_files (struct collector *collector)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < collector->units->len; i++)
    {
      g_autoptr (GPtrArray) parts = collector->unit_files[i];
      for (guint k = 0; parts && k < parts->len; k++)
        {
          struct file_coverage *part = g_steal_pointer (&parts->pdata[k]);
          struct file_coverage *file = part ? g_hash_table_lookup (known, part->path) : NULL;
          if (file)
            file_coverage_take (file, part);
          else if (part)
            {
              g_hash_table_insert (known, (char *)part->path, part);
              g_ptr_array_add (collector->files, part);
            }
        }
    }
  g_ptr_array_sort (collector->files, by_path);
}

static GPtrArray *
paths_of (const GPtrArray *files, bool with_system_headers)
{
  GPtrArray *paths = g_ptr_array_new ();
  for (EACH (struct file_coverage, file, files))
    if (with_system_headers || !is_system_header (file->path))
      g_ptr_array_add (paths, (char *)file->path);
  return paths;
}

static void
remove_files (GPtrArray *files, const bool *is_removed)
{
  guint kept = 0;
  for (guint i = 0; i < files->len; i++)
    if (is_removed[i])
      file_coverage_free (files->pdata[i]);
    else
      files->pdata[kept++] = files->pdata[i];
  files->len = kept;
}

/* Set to VERDICT the element for each file that one of PATTERNS matches.  */
static void
judge_files (const GPtrArray *files, const GPtrArray *patterns, const char *root, bool *is_removed,
             bool verdict)
{
  for (EACH (char, pattern, patterns))
    {
      bool is_used = false;
      for (guint i = 0; i < files->len; i++)
        if (path_matches (pattern, ((struct file_coverage *)files->pdata[i])->path, root))
          is_removed[i] = verdict, is_used = true;
      if (!is_used)
        warning ("no source file matches '%s'", pattern);
    }
}

static void
apply_patterns (struct collector *collector, const char *root)
{
  const struct coverage_request *request = collector->request;
  g_autofree bool *is_removed = g_new (bool, collector->files->len + 1);
  memset (is_removed, request->includes->len > 0, collector->files->len);
  judge_files (collector->files, request->includes, root, is_removed, false);
  judge_files (collector->files, request->excludes, root, is_removed, true);
  remove_files (collector->files, is_removed);
}

static bool
add_changed_file (struct collector *collector, const struct patch_file *entry,
                  const GPtrArray *paths, GError **error)
{
  g_autoptr (changed_file_t) file
      = changed_file_new (entry, paths, collector->request->sources.root, error);
  if (!file)
    return false;
  if (!file->paths[OLD] && !file->paths[NEW] && file_kind (file->name) == FILE_SOURCE)
    warning ("%s: is in no unit of the profile, so its changes are left out; if its program never "
             "ran, use '--never-run DIR'",
             file->name);
  else if ((file->paths[OLD] || file->paths[NEW]) && file->on_disk == OLD)
    return set_error (error, "apply it, build and run the tests; or ask 'compactprof tests --diff'",
                      "%s: the patch has not been applied", file->name);
  if (file->paths[NEW])
    g_hash_table_insert (collector->changed_lines, (char *)file->paths[NEW], added_lines (file));
  return true;
}

static bool
find_changed_lines (struct collector *collector, GError **error)
{
  g_autoptr (GPtrArray) paths = paths_of (collector->files, true);
  for (EACH_ELEMENT (struct patch_file, entry, collector->request->patch->files))
    if (entry->names[NEW] && !add_changed_file (collector, entry, paths, error))
      return false;
  return true;
}

static char *
read_source (struct file_coverage *file, bool keeps_text)
{
  uint64_t modified;
  g_autoptr (GBytes) text = text_read (file->path, &modified);
  if (!text)
    return g_strdup_printf (
        "cannot read: %s, so its exclusion markers are ignored; if it has moved, "
        "use '--prefix-map OLD=NEW' or '--root DIR'",
        g_strerror (errno));
  g_autofree char *problem = apply_markers (file, text);
  if (keeps_text)
    file->text = g_steal_pointer (&text);
  if ((file->is_stale = modified > file->compiled))
    return g_strdup ("is newer than its .gcno file, so counts and markers may be on the wrong "
                     "lines; if it has changed, build and run again");
  return g_steal_pointer (&problem);
}

static void
finish_file (size_t index, void *data)
{
  struct collector *collector = data;
  struct file_coverage *file = collector->files->pdata[index];
  if (collector->request->patch)
    {
      g_autoptr (GArray) none = g_array_new (false, false, sizeof (uint32_t));
      keep_only_lines (file, g_hash_table_lookup (collector->changed_lines, file->path) ?: none);
      if (!g_hash_table_contains (collector->changed_lines, file->path))
        return;
    }
  collector->problems[index] = read_source (file, collector->request->keeps_text);
  file_coverage_merge (file);
  file_coverage_count_totals (file);
}

static void
finish_files (struct collector *collector)
{
  GPtrArray *files = collector->files;
  g_autofree char **problems = collector->problems = g_new0 (char *, files->len);
  g_autofree bool *is_empty = g_new (bool, files->len);
  parallel_for_long_jobs ("reading sources", files->len, finish_file, collector);
  size_t warnings = 0;
  for (guint i = 0; i < files->len; i++)
    {
      const struct file_coverage *file = files->pdata[i];
      g_autofree char *problem = problems[i];
      if (problem && ++warnings <= MAX_WARNINGS)
        warning ("%s: %s", file->path, problem);
      is_empty[i] = file->lines->len == 0;
    }
  if (warnings > MAX_WARNINGS)
    note ("and so on for %zu more sources", warnings - MAX_WARNINGS);
  remove_files (files, is_empty);
}

struct coverage *
coverage_new (GArray *units, const struct coverage_request *request, GError **error)
{
  g_autoptr (coverage_t) coverage = g_new0 (struct coverage, 1);
  g_autofree GPtrArray **unit_files = g_new0 (GPtrArray *, units->len);
  g_autoptr (GHashTable) changed_lines
      = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  coverage->files = g_ptr_array_new_with_free_func (file_coverage_free);
  struct collector collector
      = { request, units, unit_files, 0, coverage->files, changed_lines, NULL };
  parallel_for_long_jobs ("reading .gcno files", units->len, count_one_unit, &collector);
  gather_files (&collector);
  if (!units_check (units, request->skips_unusable, error)
      || (request->patch && !find_changed_lines (&collector, error)))
    return NULL;

  /* Patterns may be relative to the root, so it cannot depend on them.  */
  g_autoptr (GPtrArray) paths = paths_of (coverage->files, false);
  coverage->root = g_strdup (request->sources.root) ?: common_directory (paths);
  apply_patterns (&collector, coverage->root);
  finish_files (&collector);
  for (EACH (struct file_coverage, file, coverage->files))
    {
      file->name = path_below (file->path, coverage->root);
      totals_add (&coverage->totals, &file->totals);
    }
  coverage->labels = request->labels;
  coverage->adjusted = collector.adjusted;
  coverage->is_of_patch = request->patch != NULL;
  return g_steal_pointer (&coverage);
}

void
coverage_free (struct coverage *coverage)
{
  g_ptr_array_unref (coverage->files);
  g_free (coverage->root);
  g_free (coverage);
}
