/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "inputs.h"
#include "binary.h"
#include "captures.h"
#include "files.h"
#include "history.h"
#include "listing.h"
#include "model/checker.h"
#include "model/text-table.h"
#include "profile-files.h"
#include "trees.h"
#include <inttypes.h>
#include <stdlib.h>

static bool
load_gcda_file (struct loader *loader, struct cp_profile *profile, const char *path,
                const char *root, const char *place, GError **error)
{
  struct stat status;
  if (!read_file (path, loader->buffer, &status))
    return set_system_error (error, "read", path);
  g_autofree char *real = g_build_filename (root, place, NULL);
  if (!text_table_add (&loader->seen_files, &loader->pool, real))
    return true;
  g_auto (gcda_t) gcda;
  const char *problem = gcda_parse (&gcda, buffer_bytes (loader->buffer));
  if (problem)
    report_damage (loader, path, "%s", problem);
  else if (!tree_add_file (profile, &gcda, root, place,
                           status.st_mtim.tv_sec * UINT64_C (1000000000) + status.st_mtim.tv_nsec))
    return set_error (error, NULL, "%s: does not fit in a profile", path);
  return true;
}

/* PATHS start with DIRECTORY, unless that is "." and they name no directory.  */
static bool
load_tree (struct loader *loader, const char *directory, const GPtrArray *paths, GError **error)
{
  if (!is_selected (loader, cp_text (NULL)))
    return true;
  if (loader->history)
    loader->history->has_other_inputs = true;
  g_autofree char *root = realpath (directory, NULL);
  if (!root)
    return set_system_error (error, "read", directory);
  struct cp_profile *profile = loader->weight == 1 ? loader->profile : profile_new ();
  bool loaded = true;
  for (guint i = 0; loaded && i < paths->len; i++)
    {
      const char *path = paths->pdata[i],
                 *place = strchr (path, '/') ? path + strlen (directory) : path;
      loaded = load_gcda_file (loader, profile, path, root, place + strspn (place, "/"), error);
      progress ("reading .gcda files", i + 1, paths->len);
    }
  if (profile != loader->profile)
    {
      profile_add (loader->profile, profile, loader->weight, NULL, NULL);
      profile_free (profile);
    }
  return loaded;
}

static bool
load_listed_profiles (struct loader *loader, const struct listing *listing, GError **error)
{
  for (EACH (char, path, listing->compressed))
    warning ("%s: is compressed, so its runs are left out; unpack it", path);
  for (EACH (char, path, listing->paths[ROLE_PROFILE]))
    if (!load_profile (loader, path, false, error))
      return false;
  /* Companions may have outlived their profile.  */
  for (enum file_role role = ROLE_SIBLING; role <= ROLE_SIDE_FILE; role++)
    for (EACH (char, path, listing->paths[role]))
      {
        g_autofree char *owner = companion_owner (path);
        if (!load_profile (loader, owner, false, error))
          return false;
      }
  return true;
}

static bool
load_directory (struct loader *loader, const char *directory, GError **error)
{
  g_auto (listing_t) listing;
  if (!list_directory (&listing, directory, loader->directory_use != GCDA_ONLY, error)
      || !load_listed_profiles (loader, &listing, error))
    return false;
  const GPtrArray *gcda_files = listing.paths[ROLE_GCDA];
  if (listing.paths[ROLE_PROFILE]->len + listing.paths[ROLE_SIBLING]->len > 0)
    return true;
  if (gcda_files->len > 0 && loader->directory_use != PROFILES_ONLY)
    return load_tree (loader, directory, gcda_files, error);
  return loader->directory_use == GCDA_ONLY
             ? set_error (error, NULL, "%s: holds no .gcda file", directory)
             : set_error (error, TRAIN_FIRST, "%s: holds no profile", directory);
}

static bool
is_elf_file (const char *path)
{
  char magic[sizeof ELF_MAGIC] = "";
  return read_start (path, magic, strlen (ELF_MAGIC)) && g_str_equal (magic, ELF_MAGIC);
}

static bool
load_file (struct loader *loader, char *path, GError **error)
{
  if (g_str_has_suffix (path, GCDA_SUFFIX) && loader->directory_use != PROFILES_ONLY)
    {
      g_autofree char *directory = g_path_get_dirname (path);
      return load_tree (loader, directory, &(GPtrArray){ (void **)&path, 1 }, error);
    }
  if (loader->directory_use == GCDA_ONLY)
    return set_error (error, NULL, "%s: is neither a directory nor a .gcda file", path);
  if (!is_elf_file (path))
    return is_capture (loader, path) ? captures_add (loader, path, error)
                                     : load_profile (loader, path, true, error);
  struct cp_profile *binary = profile_new ();
  const char *problem = binary_add_units (binary, path);
  profile_add (loader->profile, binary, 1, NULL, NULL);
  CP_FOR_EACH (struct cp_module, module, &binary->modules)
    if (loader->history)
      history_keep_module (loader->history, module->id);
  bool added = problem ? set_error (error, NULL, "%s: %s", path, problem)
                       : captures_add_binary (loader, path, binary, error);
  profile_free (binary);
  return added;
}

/* "prof.bin*" names files that belong to prof.bin, and must not count twice.  */
static bool
comes_with_named_path (const struct loader *loader, const char *path)
{
  for (g_autofree char *owner = companion_owner (path); owner && loader->named_paths;)
    {
      if (g_ptr_array_find_with_equal_func ((GPtrArray *)loader->named_paths, owner, g_str_equal,
                                            NULL))
        return true;
      g_autofree char *sibling = owner;
      owner = companion_owner (sibling);
    }
  return false;
}

bool
loader_add (struct loader *loader, const char *path, uint64_t weight, GError **error)
{
  if (!loader->profile)
    {
      loader->profile = profile_new ();
      loader->buffer = g_byte_array_new ();
      forget_companions ();
    }
  loader->weight = weight;
  if (comes_with_named_path (loader, path))
    return true;
  return g_file_test (path, G_FILE_TEST_IS_DIR) ? load_directory (loader, path, error)
                                                : load_file (loader, (char *)path, error);
}

void
loader_forget_files (struct loader *loader)
{
  loader->seen_files = (struct cp_table){ 0 };
}

/* Say what is wrong with each module's runs, once.  */
static void
check_groups (struct loader *loader)
{
  struct checker *checker = checker_new (loader->profile);
  CP_FOR_EACH (struct cp_group, group, &loader->profile->groups)
    {
      const char *problem = check_group (checker, group);
      struct module_file *file = cp_table_find (&loader->module_files, group->run.module_id, 0);
      if (!file || !file->path || (!problem && !group->run.lost))
        continue;
      if (problem)
        report_damage (loader, file->path, "%s", problem);
      else
        warning ("%s: a run ran out of memory or disk space for counters, so some of its counts "
                 "are missing",
                 file->path);
      file->path = NULL;
    }
  checker_free (checker);
}

static struct cp_profile *
release_loader (struct loader *loader)
{
  cp_pool_release (&loader->pool);
  loader->seen_files = loader->module_files = (struct cp_table){ 0 };
  g_clear_pointer (&loader->captures, captures_free);
  g_clear_pointer (&loader->buffer, g_byte_array_unref);
  return g_steal_pointer (&loader->profile);
}

struct cp_profile *
loader_take (struct loader *loader, GError **error)
{
  if (!captures_load (loader, error))
    return profile_free (release_loader (loader)), NULL;
  check_groups (loader);
  struct cp_profile *profile = release_loader (loader);
  if (loader->damage && !loader->skip_damaged)
    {
      uint64_t runs = summarise_runs (profile).runs;
      g_autofree char *remedy = g_strdup_printf (
          "use '--skip-damaged' to go on with the %" PRIu64 " whole run%s", runs, plural (runs));
      set_error (error, remedy, "%s", "");
      g_clear_pointer (&profile, profile_free);
    }
  else if (!profile_is_described (profile))
    profile_rewrite (&profile, NULL, NULL);
  if (profile && loader->history)
    history_apply (loader->history, &profile);
  return profile;
}

bool
loader_check_selection (const struct loader *loader, GError **error)
{
  return !loader->labels || loader->labels->len == 0 || loader->selected_runs > 0
         || set_error (error, "'compactprof show' lists the labels",
                       "no run has a label that matches '%s'", (char *)loader->labels->pdata[0]);
}

struct cp_profile *
read_inputs (struct loader loader, char *const *paths, size_t count, GError **error)
{
  for (size_t i = 0; i < count; i++)
    {
      if (!loader_add (&loader, paths[i], 1, error))
        {
          profile_free (release_loader (&loader));
          return NULL;
        }
      progress ("reading inputs", i + 1, count);
    }
  struct cp_profile *profile = loader_take (&loader, error);
  if (profile && loader_check_selection (&loader, error)
      && (profile->modules.count > 0 || (loader.history && loader.history->skipped_converted)
          || set_error (error, TRAIN_FIRST, "%s: holds no run", paths[0])))
    return profile;
  g_clear_pointer (&profile, profile_free);
  return NULL;
}
