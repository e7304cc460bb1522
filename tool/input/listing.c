/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "listing.h"
#include "abi/workflow.h"
#include "files.h"
#include "format1/side-file.h"
#include "gcov/gcda.h"
#include "gcov/ledger.h"
#include "model/text-table.h"
#include "support/staging.h"
#include "walk.h"
#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

/* The role that NAME implies, or ROLE_PROFILE if none.  *OWNER_LENGTH is set to the length of the
   name of the profile that a companion belongs to.  */
static enum file_role
role_of_name (const char *name, size_t *owner_length)
{
  static const struct
  {
    const char *suffix;
    enum file_role role;
  } companions[] = { { CP_SIBLING_SUFFIX, ROLE_SIBLING },
                     { CP_EXTRA_SUFFIX, ROLE_SIBLING },
                     { CP_TEMPORARY_SUFFIX, ROLE_TEMPORARY },
                     { CP_LIVE_SUFFIX, ROLE_SIDE_FILE } };
  *owner_length = 0;
  if (g_str_has_suffix (name, GCDA_SUFFIX))
    return ROLE_GCDA;
  if (g_str_equal (name, LEDGER_NAME) || g_str_equal (name, CP_SENTINEL))
    return ROLE_BOOKKEEPING;
  if (g_str_has_prefix (name, STAGING_PREFIX) && strlen (name) == STAGING_NAME_LENGTH)
    return ROLE_TEMPORARY;
  for (size_t i = 0; i < G_N_ELEMENTS (companions); i++)
    {
      const char *suffix = g_strrstr (name, companions[i].suffix);
      const char *number = suffix ? suffix + strlen (companions[i].suffix) : "";
      if ((*number && !number[strspn (number, "0123456789")])
          || (companions[i].role == ROLE_SIDE_FILE && is_format1_side_name (name)))
        {
          *owner_length = suffix - name;
          return companions[i].role;
        }
    }
  return ROLE_PROFILE;
}

char *
companion_owner (const char *path)
{
  size_t length;
  role_of_name (path, &length);
  return length ? g_strndup (path, length) : NULL;
}

/* Most files of a build tree need not be opened.  */
static bool
is_build_product (const char *name)
{
  static const char *const suffixes[] = { ".o",   ".gcno", ".d", ".c",  ".h",  ".cc",  ".cpp",
                                          ".hpp", ".lo",   ".a", ".so", ".Po", ".Plo", NULL };
  const char *suffix = strrchr (name, '.');
  return suffix && g_strv_contains (suffixes, suffix);
}

bool
starts_like_profile (const char *path)
{
  char magic[CP_MAGIC_SIZE];
  if (read_start (path, magic, sizeof magic))
    return memcmp (magic, CP_MAGIC, sizeof magic) == 0;
  if (errno)
    warning ("%s: cannot tell whether this is a profile: %s", path, g_strerror (errno));
  return false;
}

/* Whether the first LENGTH bytes of NAME name the default profile or one of its companions.  */
static bool
is_default_name (const char *name, size_t length)
{
  g_autofree char *own = g_strndup (name, length), *owner = companion_owner (own);
  return g_str_equal (own, CP_DEFAULT_PROFILE)
         || (owner && is_default_name (owner, strlen (owner)));
}

/* Users' files may be named like companions, so only the default profile's go by name alone.  Those
   count even if damaged or unreadable, so that the user hears of it.  */
static bool
is_ours (const char *path, const char *name, enum file_role role, size_t owner_length)
{
  if (role == ROLE_PROFILE)
    return g_str_equal (name, CP_DEFAULT_PROFILE)
               ? g_file_test (path, G_FILE_TEST_IS_REGULAR)
               : !is_build_product (name) && starts_like_profile (path);
  if (owner_length == 0 || is_default_name (name, owner_length))
    return true;
  g_autofree char *owner = g_strndup (path, strlen (path) - strlen (name) + owner_length);
  return starts_like_profile (owner) || starts_like_profile (path);
}

static bool
unpacks_to_profile (const char *path)
{
  char magic[CP_MAGIC_SIZE];
  gzFile file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? gzopen (path, "rbe") : NULL;
  if (!file)
    return false;
  bool found = gzread (file, magic, sizeof magic) == sizeof magic
               && memcmp (magic, CP_MAGIC, sizeof magic) == 0;
  gzclose (file);
  return found;
}

/* Only gzip's files are looked into; the others go by their names.  */
static bool
is_compressed (const char *path, const char *name)
{
  static const char *const suffixes[] = { ".gz", ".xz", ".zst", ".bz2", ".lz4", NULL };
  const char *suffix = strrchr (name, '.');
  return suffix && g_strv_contains (suffixes, suffix)
         && (is_default_name (name, suffix - name)
             || (g_str_equal (suffix, ".gz") && unpacks_to_profile (path)));
}

static int
by_path (const void *left, const void *right)
{
  return strcmp (*(char *const *)left, *(char *const *)right);
}

static void
list_gcda_file (const char *path, const char *name, void *data)
{
  struct listing *listing = data;
  if (g_str_has_suffix (name, GCDA_SUFFIX))
    g_ptr_array_add (listing->paths[ROLE_GCDA], g_strdup (path));
}

static void
list_any_file (const char *path, const char *name, void *data)
{
  struct listing *listing = data;
  size_t owner_length;
  enum file_role role = role_of_name (name, &owner_length);
  if (is_ours (path, name, role, owner_length))
    g_ptr_array_add (listing->paths[role], g_strdup (path));
  else if (is_compressed (path, name))
    g_ptr_array_add (listing->compressed, g_strdup (path));
}

bool
list_directory (struct listing *listing, const char *directory, bool with_profiles, GError **error)
{
  for (size_t role = 0; role < ROLE_COUNT; role++)
    listing->paths[role] = g_ptr_array_new_with_free_func (g_free);
  listing->compressed = g_ptr_array_new_with_free_func (g_free);
  if (!walk_directory (directory, true, with_profiles ? list_any_file : list_gcda_file, listing,
                       error))
    return false;
  for (size_t role = 0; role < ROLE_COUNT; role++)
    g_ptr_array_sort (listing->paths[role], by_path);
  g_ptr_array_sort (listing->compressed, by_path);
  return true;
}

void
listing_clear (struct listing *listing)
{
  for (size_t role = 0; role < ROLE_COUNT; role++)
    g_clear_pointer (&listing->paths[role], g_ptr_array_unref);
  g_clear_pointer (&listing->compressed, g_ptr_array_unref);
}

struct companion
{
  struct companion *next;
  enum file_role role;
  const char *suffix;
};

/* Found by a profile's name.  */
struct owner
{
  struct text_key key;
  struct companion *companions;
};

/* Found by its path.  */
struct directory
{
  struct text_key key;
  bool listed;
  struct cp_table owners;
};

static struct cp_pool pool;
static struct cp_table directories;

void
forget_companions (void)
{
  cp_pool_release (&pool);
  directories = (struct cp_table){ 0 };
}

static void
note_companion (const char *, const char *name, void *owners)
{
  size_t owner_length;
  enum file_role role = role_of_name (name, &owner_length);
  if (owner_length == 0)
    return;
  g_autofree char *owner_name = g_strndup (name, owner_length);
  struct owner *owner = text_table_get (owners, &pool, owner_name, sizeof *owner);
  struct companion *companion = cp_pool_allocate (&pool, sizeof *companion);
  *companion = (struct companion){
    owner->companions, role, (const char *)cp_bytes_copy (&pool, cp_text (name + owner_length)).data
  };
  owner->companions = companion;
}

static void
add_companions (GPtrArray *paths, const char *profile, enum file_role role)
{
  g_autofree char *place = g_path_get_dirname (profile), *name = g_path_get_basename (profile);
  struct directory *directory = text_table_get (&directories, &pool, place, sizeof *directory);
  if (!directory->listed)
    walk_directory (place, false, note_companion, &directory->owners, NULL);
  directory->listed = true;
  const struct owner *owner = text_table_find (&directory->owners, name);
  for (const struct companion *next = owner ? owner->companions : NULL; next; next = next->next)
    if (next->role == role)
      g_ptr_array_add (paths, g_strconcat (profile, next->suffix, NULL));
}

GPtrArray *
list_companions (const char *profile, enum file_role role)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  add_companions (paths, profile, role);
  g_autofree char *target
      = g_file_test (profile, G_FILE_TEST_IS_SYMLINK) ? realpath (profile, NULL) : NULL;
  if (target)
    add_companions (paths, target, role);
  g_ptr_array_sort (paths, by_path);
  return paths;
}
