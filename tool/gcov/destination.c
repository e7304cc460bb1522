/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "destination.h"
#include "gcda.h"
#include "commands/options.h"
#include <stdlib.h>
#include <unistd.h>

static int
stripped_directories (void)
{
  const char *text = getenv ("GCOV_PREFIX_STRIP");
  return text ? CLAMP (g_ascii_strtoll (text, NULL, 10), 0, G_MAXINT) : 0;
}

static const char *
gcov_prefix (void)
{
  const char *prefix = getenv ("GCOV_PREFIX");
  return prefix && *prefix ? prefix : NULL;
}

/* Append the value that a run had for NAME.  */
static bool
append_variable (GString *path, struct cp_bytes variables, const char *name, size_t length)
{
  for (size_t at = 0; at < variables.size;)
    {
      const char *entry = (const char *)variables.data + at;
      size_t size = strnlen (entry, variables.size - at);
      if (size > length && entry[length] == '=' && memcmp (entry, name, length) == 0)
        return g_string_append_len (path, entry + length + 1, size - length - 1);
      at += size + 1;
    }
  return false;
}

char *
expand_patterns (const char *name, struct cp_bytes variables)
{
  g_autoptr (GString) path = g_string_new (NULL);
  for (const char *percent, *end; (percent = strchr (name, '%'));)
    {
      g_string_append_len (path, name, percent - name);
      name = percent;
      if (percent[1] == 'p')
        {
          if (!append_variable (path, variables, "%p", 2))
            return NULL;
          name += 2;
        }
      else if (g_str_has_prefix (percent, "%q{") && (end = strchr (percent, '}')))
        {
          append_variable (path, variables, percent + 3, end - percent - 3);
          name = end + 1;
        }
      else
        break; /* As libgcov does.  */
    }
  return g_strconcat (path->str, name, NULL);
}

/* As with GCC's own prefix maps, the last one that fits wins.  OLD matches whole names only.  */
static char *
map_prefix (const char *path)
{
  for (guint i = options.prefix_maps->len; i-- > 0;)
    {
      const char *map = options.prefix_maps->pdata[i], *replacement = strchr (map, '=') + 1;
      size_t length = replacement - 1 - map;
      while (length > 0 && map[length - 1] == '/')
        length--;
      if (strncmp (path, map, length) == 0 && (path[length] == '/' || !path[length]))
        return g_build_filename (*replacement ? replacement : ".", path + length, NULL);
    }
  return NULL;
}

static const char *
strip_directories (const char *path)
{
  const char *slash;
  for (int left = stripped_directories ();
       left > 0 && (slash = strchr (path + strspn (path, "/"), '/')); left--)
    path = slash + strspn (slash, "/");
  return path;
}

/* Patterns in the prefix take the values of this process, since no run recorded them.  */
static char *
expanded_gcov_prefix (void)
{
  g_autoptr (GString) variables = g_string_new (NULL);
  g_string_printf (variables, "%%p=%d%c", (int)getpid (), 0);
  for (char **entry = environ; *entry; entry++)
    g_string_append_len (variables, *entry, strlen (*entry) + 1);
  return expand_patterns (gcov_prefix (),
                          (struct cp_bytes){ (unsigned char *)variables->str, variables->len });
}

static char *
redirected_path (const char *name, struct cp_bytes variables)
{
  static char *prefix;
  if (!prefix)
    prefix = gcov_prefix () ? expanded_gcov_prefix () : "";
  const char *place = name_in_tree (name);
  g_autofree char *path = place ? plain_name (name) : expand_patterns (name, variables);
  if (!path)
    return NULL;
  g_autofree char *mapped = map_prefix (path);
  if (!mapped && place && options.output_directory)
    return g_build_filename (options.output_directory, place, NULL);
  const char *rest = strip_directories (mapped ? mapped : path);
  if (!options.output_directory)
    return *prefix ? g_build_filename (prefix, rest, NULL) : g_strdup (rest);
  /* Resolving ".." first keeps every file inside the directory.  */
  g_autofree char *prefixed = g_build_filename ("/", prefix, rest, NULL);
  g_autofree char *inside = g_canonicalize_filename (prefixed, "/");
  return g_build_filename (options.output_directory, inside, NULL);
}

/* A new spelling of PATH that other spellings share, so that one file gets all its counts.  */
static char *
canonical_path (const char *path)
{
  static GHashTable *directories;
  if (!directories)
    directories = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *directory = g_path_get_dirname (path), *name = g_path_get_basename (path);
  char *real = g_hash_table_lookup (directories, directory);
  if (!real)
    {
      real = realpath (directory, NULL)
                 ?: strstr (directory, "..") ? g_strdup (directory)
                                             : g_canonicalize_filename (directory, NULL);
      g_hash_table_insert (directories, g_steal_pointer (&directory), real);
    }
  return g_build_filename (real, name, NULL);
}

char *
gcda_destination (const char *name, struct cp_bytes variables)
{
  g_autofree char *path = redirected_path (name, variables);
  return path ? canonical_path (path) : NULL;
}

static char *
notes_beside (const char *path)
{
  if (!g_str_has_suffix (path, GCDA_SUFFIX))
    return NULL;
  g_autofree char *notes
      = g_strdup_printf ("%.*s.gcno", (int)(strlen (path) - strlen (GCDA_SUFFIX)), path);
  return g_file_test (notes, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&notes) : NULL;
}

char *
find_notes (const struct build *build)
{
  g_autofree char *marked = bytes_to_string (build->descriptor.name), *stored = plain_name (marked);
  char *notes = notes_beside (build->name);

  /* -fprofile-dir puts its directory before the object's path, which it may have mangled.  */
  for (const char *rest = stored; !notes && rest; rest = *rest ? strchr (rest + 1, '/') : NULL)
    notes = notes_beside (rest);
  if (notes || !strchr (stored, '#'))
    return notes;
  g_autofree char *mangled = g_path_get_basename (stored);
  g_autoptr (GString) object = g_string_new (g_strdelimit (mangled, "#", '/'));
  g_string_replace (object, "/^", "/..", 0);
  return notes_beside (object->str);
}
