/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "destination.h"
#include "format/patterns.h"
#include "framing.h"
#include "gcda.h"
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* A new copy of NAME with %p and %q{NAME} replaced, or null if VARIABLES have no process id.  */
static char *
expand_patterns (const char *name, struct cp_bytes variables)
{
  g_autoptr (GString) path = g_string_new (NULL);
  for (const char *percent; (percent = strchr (name, '%'));)
    {
      struct cp_bytes variable;
      size_t size = cp_pattern_at (percent, &variable);
      if (!size)
        break; /* As libgcov does.  */
      const char *value = cp_run_variable (variables, variable);
      if (!value && cp_is_pid_variable (variable))
        return NULL;
      g_string_append (g_string_append_len (path, name, percent - name), value ?: "");
      name = percent + size;
    }
  return g_strconcat (path->str, name, NULL);
}

void
placement_read_environment (struct placement *placement)
{
  const char *prefix = getenv ("GCOV_PREFIX"), *strip = getenv ("GCOV_PREFIX_STRIP");
  placement->prefix_strip = strip ? MAX (g_ascii_strtoll (strip, NULL, 10), 0) : 0;
  if (!prefix || !*prefix)
    return;
  /* Its patterns take the values of this process, since no run recorded them.  */
  g_autoptr (GString) variables = g_string_new (NULL);
  g_string_printf (variables, "%%p=%d%c", (int)getpid (), 0);
  for (char **entry = environ; *entry; entry++)
    g_string_append_len (variables, *entry, strlen (*entry) + 1);
  g_autofree char *expanded = expand_patterns (
      prefix, (struct cp_bytes){ (unsigned char *)variables->str, variables->len });
  placement->prefix = g_intern_string (expanded);
}

bool
placement_moves_files (const struct placement *placement)
{
  return (placement->prefix_maps && placement->prefix_maps->len) || placement->output_directory
         || placement->prefix || placement->prefix_strip;
}

/* As with GCC's own prefix maps, the last one that fits wins.  OLD matches whole names only.  */
char *
map_prefix (const GPtrArray *maps, const char *path)
{
  for (guint i = maps ? maps->len : 0; i-- > 0;)
    {
      const char *map = maps->pdata[i], *replacement = strchr (map, '=') + 1;
      size_t length = replacement - 1 - map;
      while (length > 0 && map[length - 1] == '/')
        length--;
      if (strncmp (path, map, length) == 0 && (path[length] == '/' || !path[length]))
        return g_build_filename (*replacement ? replacement : ".", path + length, NULL);
    }
  return NULL;
}

static char *
with_gcov_prefix (const char *path, const char *prefix, uint64_t strip)
{
  for (const char *slash; strip > 0 && (slash = strchr (path + strspn (path, "/"), '/')); strip--)
    path = slash + strspn (slash, "/");
  return g_build_filename (prefix ?: "", path, NULL);
}

/* Where libgcov would have put PATH in RUN, if that depended on the run.  */
static char *
path_in_run (const char *path, const struct cp_run *run)
{
  bool prefixed = run->prefix.size || run->prefix_strip;
  if (!prefixed && (g_path_is_absolute (path) || !run->directory.size))
    return NULL;
  g_autofree char *pattern = bytes_to_string (run->prefix),
                  *prefix = expand_patterns (pattern, run->variables),
                  *moved = with_gcov_prefix (path, prefix ?: pattern, run->prefix_strip),
                  *directory = bytes_to_string (run->directory);
  return g_build_filename (g_path_is_absolute (moved) ? "" : directory, moved, NULL);
}

static char *
redirected_path (const char *name, const struct cp_run *run, const struct placement *placement)
{
  const char *place = name_in_tree (name);
  g_autofree char *stored = place ? plain_name (name) : expand_patterns (name, run->variables);
  if (!stored)
    return NULL;
  g_autofree char *mapped = map_prefix (placement->prefix_maps, stored);
  if (!mapped && place && placement->output_directory)
    return g_build_filename (placement->output_directory, place, NULL);

  /* A relative name that the user moves goes there as it is, wherever the program ran.  */
  bool has_own_prefix = run->prefix.size || run->prefix_strip,
       is_moved = placement->prefix || placement->prefix_strip || placement->output_directory;
  g_autofree char *in_run
      = mapped || (is_moved && !has_own_prefix) ? NULL : path_in_run (stored, run);
  g_autofree char *path
      = in_run ? map_prefix (placement->prefix_maps, in_run) ?: g_strdup (in_run)
               : with_gcov_prefix (mapped ?: stored, placement->prefix, placement->prefix_strip);
  if (!placement->output_directory)
    return g_steal_pointer (&path);
  /* Resolving ".." first keeps every file inside the directory.  */
  g_autofree char *inside = g_canonicalize_filename (path, "/");
  return g_build_filename (placement->output_directory, inside, NULL);
}

/* A spelling of DIRECTORY that other spellings share, whether it exists or not.  */
static const char *
real_directory (const char *directory)
{
  static GHashTable *known;
  if (!known)
    known = g_hash_table_new (g_str_hash, g_str_equal);
  char *real = g_hash_table_lookup (known, directory);
  if (real)
    return real;
  if (!(real = realpath (directory, NULL)))
    {
      g_autofree char *parent = g_path_get_dirname (directory),
                      *name = g_path_get_basename (directory);
      bool is_top = g_str_equal (parent, directory) || strlen (directory) >= PATH_MAX;
      real
          = is_top ? g_strdup (directory) : g_canonicalize_filename (name, real_directory (parent));
    }
  g_hash_table_insert (known, g_strdup (directory), real);
  return real;
}

char *
gcda_destination (const char *name, const struct cp_run *run, const void *placement)
{
  g_autofree char *path = redirected_path (name, run, placement ?: &(struct placement){ 0 });
  if (!path)
    return NULL;
  g_autofree char *directory = g_path_get_dirname (path), *file = g_path_get_basename (path);
  return g_build_filename (real_directory (directory), file, NULL);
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
notes_path (const char *name, const char *destination)
{
  g_autofree char *stored = plain_name (name);
  char *notes = notes_beside (destination);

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

char *
find_notes (const struct build *build)
{
  g_autofree char *name = bytes_to_string (build->descriptor.name);
  return notes_path (name, build->name);
}

bool
read_notes_stamp (const char *path, uint32_t *stamp)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  unsigned char start[sizeof (uint32_t) + sizeof (struct gcov_header)];
  ssize_t size = read (fd, start, sizeof start);
  close (fd);
  struct cp_reader file = cp_reader_over ((struct cp_bytes){ start, MAX (size, 0) });
  struct gcov_header header;
  bool found = !gcov_read_header (&file, GCOV_NOTES, &header);
  *stamp = header.stamp;
  return found;
}
