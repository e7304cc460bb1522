/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "path-names.h"
#include <fnmatch.h>

constexpr int MAX_STEPS_UP = 2;

/* Only the main thread asks.  */
static const char *
current_directory (void)
{
  static char *directory;
  if (!directory)
    directory = g_get_current_dir ();
  return directory;
}

const char *
path_below (const char *path, const char *directory)
{
  size_t length = g_str_equal (directory, "/") ? 0 : strlen (directory);
  return strncmp (path, directory, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

bool
path_ends_with (const char *path, const char *suffix)
{
  return g_str_has_suffix (path, suffix)
         && (strlen (path) == strlen (suffix) || path[strlen (path) - strlen (suffix) - 1] == '/');
}

/* A name such as "x[1].c" also stands for itself.  */
static bool
glob_matches (const char *pattern, const char *name)
{
  return fnmatch (pattern, name, FNM_LEADING_DIR) == 0 || g_str_equal (pattern, name)
         || path_below (name, pattern) != name;
}

/* The directory itself is no glob, and the pattern may leave it by "..".  */
static bool
matches_from (const char *directory, const char *pattern, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (pattern, directory),
                  *base = g_strdup (directory);
  while (path_below (whole, base) == whole)
    {
      g_autofree char *deeper = base;
      base = g_path_get_dirname (deeper);
    }
  return path_below (path, base) != path
         && (g_str_equal (whole, "/")
             || glob_matches (path_below (whole, base), path_below (path, base)));
}

bool
path_matches (const char *pattern, const char *path, const char *root)
{
  const char *slash = strrchr (path, '/');
  return glob_matches (pattern, path)
         || (slash && !strchr (pattern, '/') && glob_matches (pattern, slash + 1))
         || matches_from (current_directory (), pattern, path)
         || (root && matches_from (root, pattern, path));
}

char *
common_directory (const GPtrArray *paths)
{
  const char *here = current_directory ();
  char *common = paths->len ? g_path_get_dirname (paths->pdata[0]) : g_strdup (here);
  for (guint i = 0; i < paths->len; i++)
    while (path_below (paths->pdata[i], common) == paths->pdata[i] && strlen (common) > 1)
      {
        g_autofree char *deeper = common;
        common = g_path_get_dirname (deeper);
      }
  if (path_below (common, here) == common || g_str_equal (here, "/"))
    return common;
  g_free (common);
  return g_strdup (here);
}

char *
short_path (const char *path)
{
  g_autoptr (GString) up = g_string_new (NULL);
  g_autofree char *base = g_strdup (current_directory ());
  for (int steps = 0; steps <= MAX_STEPS_UP && !g_str_equal (base, "/"); steps++)
    {
      if (path_below (path, base) != path)
        return g_strconcat (up->str, path_below (path, base), NULL);
      g_autofree char *deeper = base;
      base = g_path_get_dirname (deeper);
      g_string_append (up, "../");
    }
  return g_strdup (path);
}
