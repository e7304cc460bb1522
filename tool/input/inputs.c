/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "inputs.h"
#include "binary.h"
#include "model/checker.h"
#include "files.h"
#include "commands/options.h"
#include "profile-files.h"
#include "trees.h"
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>

static const GPtrArray *
label_patterns (const struct loader *loader)
{
  return loader->labels ? loader->labels : options.labels;
}

bool
is_selected (struct loader *loader, struct cp_bytes label)
{
  if (label_patterns (loader)->len == 0)
    return true;
  g_autofree char *text = bytes_to_string (label);
  for (EACH (char, pattern, label_patterns (loader)))
    if (fnmatch (pattern, text, 0) == 0)
      return ++loader->selected_runs;
  return false;
}

void
report_damage (struct loader *loader, const char *path, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  (options.skip_damaged ? warning : report_error) ("%s: %s", path, text);
  loader->damage++;
}

static void
load_gcda_file (struct loader *loader, struct cp_profile *profile, const char *path,
                const char *root, const char *place)
{
  struct stat status;
  if (!read_file (path, loader->buffer, &status))
    fail_system ("read", path);
  if (!g_hash_table_add (loader->seen_files, g_build_filename (root, place, NULL)))
    return;
  g_auto (gcda_t) gcda;
  const char *problem = gcda_parse (&gcda, buffer_bytes (loader->buffer));
  if (problem)
    report_damage (loader, path, "%s", problem);
  else
    tree_add_file (profile, &gcda, root, place,
                   status.st_mtim.tv_sec * UINT64_C (1000000000) + status.st_mtim.tv_nsec);
}

/* PATHS start with DIRECTORY, unless that is "." and they name no directory.  */
static void
load_tree (struct loader *loader, const char *directory, const GPtrArray *paths)
{
  if (!is_selected (loader, cp_text (NULL)))
    return;
  g_autofree char *root = realpath (directory, NULL);
  if (!root)
    fail_system ("read", directory);
  struct cp_profile *profile = loader->weight == 1 ? loader->profile : profile_new ();
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i],
                 *place = strchr (path, '/') ? path + strlen (directory) : path;
      load_gcda_file (loader, profile, path, root, place + strspn (place, "/"));
      progress ("reading .gcda files", i + 1, paths->len);
    }
  if (profile != loader->profile)
    {
      profile_add (loader->profile, profile, loader->weight, NULL, NULL);
      profile_free (profile);
    }
}

static void
load_directory (struct loader *loader, const char *directory)
{
  g_auto (listing_t) listing = list_directory (directory, loader->directory_use != GCDA_ONLY);
  const GPtrArray *gcda_files = listing.paths[ROLE_GCDA];
  for (EACH (char, path, listing.paths[ROLE_PROFILE]))
    load_profile (loader, path, false);
  /* Companions may have outlived their profile.  */
  for (enum file_role role = ROLE_SIBLING; role <= ROLE_SIDE_FILE; role++)
    for (EACH (char, path, listing.paths[role]))
      {
        g_autofree char *owner = companion_owner (path);
        load_profile (loader, owner, false);
      }
  if (listing.paths[ROLE_PROFILE]->len + listing.paths[ROLE_SIBLING]->len > 0)
    return;
  if (gcda_files->len > 0 && loader->directory_use != PROFILES_ONLY)
    load_tree (loader, directory, gcda_files);
  else if (loader->directory_use == GCDA_ONLY)
    fail (NULL, "%s: holds no .gcda file", directory);
  else
    fail (TRAIN_FIRST, "%s: holds no profile", directory);
}

static bool
is_elf_file (const char *path)
{
  char magic[sizeof ELF_MAGIC] = "";
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? fopen (path, "re") : NULL;
  bool found = file && fgets (magic, sizeof magic, file) && g_str_equal (magic, ELF_MAGIC);
  if (file)
    fclose (file);
  return found;
}

static void
load_file (struct loader *loader, char *path)
{
  if (g_str_has_suffix (path, GCDA_SUFFIX) && loader->directory_use != PROFILES_ONLY)
    {
      g_autofree char *directory = g_path_get_dirname (path);
      load_tree (loader, directory, &(GPtrArray){ (void **)&path, 1 });
    }
  else if (loader->directory_use == GCDA_ONLY)
    fail (NULL, "%s: is neither a directory nor a .gcda file", path);
  else if (is_elf_file (path))
    {
      const char *problem = binary_add_units (loader->profile, path);
      if (problem)
        fail (NULL, "%s: %s", path, problem);
    }
  else
    load_profile (loader, path, true);
}

/* "prof.bin*" names files that belong to prof.bin, and must not count twice.  */
static bool
comes_with_argument (const char *path)
{
  g_autofree char *owner = companion_owner (path);
  return owner && g_ptr_array_find_with_equal_func (options.arguments, owner, g_str_equal, NULL);
}

void
loader_add (struct loader *loader, const char *path, uint64_t weight)
{
  if (!loader->profile)
    {
      loader->profile = profile_new ();
      loader->seen_files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      loader->module_files = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
      loader->buffer = g_byte_array_new ();
    }
  loader->weight = weight;
  if (comes_with_argument (path))
    return;
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    load_directory (loader, path);
  else
    load_file (loader, (char *)path);
}

void
loader_forget_files (struct loader *loader)
{
  if (loader->seen_files)
    g_hash_table_remove_all (loader->seen_files);
}

/* Say what is wrong with each module's runs, once.  */
static void
check_groups (struct loader *loader)
{
  struct checker *checker = checker_new (loader->profile);
  CP_FOR_EACH (struct cp_group, group, &loader->profile->groups)
    {
      const char *problem = check_group (checker, group);
      const char *path = g_hash_table_lookup (loader->module_files, &group->run.module_id);
      if (problem && path)
        report_damage (loader, path, "%s", problem);
      else if (group->run.lost && path)
        warning ("%s: a run ran out of memory for counters, so some of its counts are missing",
                 path);
      else
        continue;
      g_hash_table_remove (loader->module_files, &group->run.module_id);
    }
  checker_free (checker);
}

struct cp_profile *
loader_take (struct loader *loader)
{
  check_groups (loader);
  if (loader->damage && !options.skip_damaged)
    {
      uint64_t runs = summarise_runs (loader->profile).runs;
      note ("use '--skip-damaged' to go on with the %" PRIu64 " whole run%s", runs, plural (runs));
      exit (STATUS_FAILED);
    }
  if (!profile_is_described (loader->profile))
    profile_rewrite (&loader->profile, NULL, NULL);
  g_clear_pointer (&loader->seen_files, g_hash_table_unref);
  g_clear_pointer (&loader->module_files, g_hash_table_unref);
  g_clear_pointer (&loader->buffer, g_byte_array_unref);
  return g_steal_pointer (&loader->profile);
}

void
loader_check_selection (const struct loader *loader)
{
  const GPtrArray *patterns = label_patterns (loader);
  if (patterns->len > 0 && loader->selected_runs == 0)
    fail ("'compactprof show' lists the labels", "no run has a label that matches '%s'",
          (char *)patterns->pdata[0]);
}

struct cp_profile *
load_paths (struct loader loader, char *const *paths, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      loader_add (&loader, paths[i], 1);
      progress ("reading inputs", i + 1, count);
    }
  struct cp_profile *profile = loader_take (&loader);
  loader_check_selection (&loader);
  if (profile->modules.count == 0)
    fail (TRAIN_FIRST, "%s: holds no run", paths[0]);
  return profile;
}

struct cp_profile *
load_arguments (struct loader loader)
{
  struct cp_profile *profile
      = load_paths (loader, (char **)options.arguments->pdata, options.arguments->len);
  unify_tree_names (&profile, 1);
  return profile;
}
