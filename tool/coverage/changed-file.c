/* A patch does not say which directory its names start from, nor whether it has been applied.  So a
   source is the patch's file if its path ends in the name and the hunks fit its text.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "changed-file.h"
#include "support/path-names.h"
#include <errno.h>

/* How the hunks of one side lie in a text.  */
struct fit
{
  GArray *starts; /* Of size_t: the number of lines before each hunk.  Null if they do not fit.  */
  size_t moved, lines;
};

/* Spacing and encodings may have changed on a patch's way, as under 'git diff -w' or in a mail.  */
static bool
same_text (struct cp_bytes a, struct cp_bytes b)
{
  for (size_t i = 0, k = 0;; i++, k++)
    {
      while (i < a.size && !g_ascii_isgraph (a.data[i]))
        i++;
      while (k < b.size && !g_ascii_isgraph (b.data[k]))
        k++;
      if (i == a.size || k == b.size || a.data[i] != b.data[k])
        return i == a.size && k == b.size;
    }
}

static bool
hunk_fits_at (const struct hunk *hunk, enum side side, const GArray *text, ssize_t start,
              size_t earliest)
{
  if (start < (ssize_t)earliest || start + hunk->count[side] > text->len)
    return false;
  for (EACH_ELEMENT (struct patch_line, line, hunk->lines))
    if (line->is_in[side]
        && !same_text (line->text, g_array_index (text, struct cp_bytes, start++)))
      return false;
  return true;
}

/* As patch does, take the place nearest to where a hunk says it is.  */
static struct fit
fit_side (const struct patch_file *entry, enum side side, const GArray *text)
{
  g_autoptr (GArray) starts = g_array_new (false, false, sizeof (size_t));
  struct fit fit = { 0 };
  size_t earliest = 0;
  for (EACH_ELEMENT (struct hunk, hunk, entry->hunks))
    {
      ssize_t stated = MIN (hunk->before[side], text->len), distance = 0;
      while (!hunk_fits_at (hunk, side, text, stated + distance, earliest))
        if ((distance = distance > 0 ? -distance : 1 - distance) > text->len)
          return (struct fit){ 0 };
      size_t start = stated + distance;
      g_array_append_val (starts, start);
      earliest = start + hunk->count[side];
      fit.moved += start != hunk->before[side];
      fit.lines += hunk->count[side];
    }
  /* A side that has no file fits only where there is none.  */
  fit.starts = entry->names[side] || text->len == 0 ? g_steal_pointer (&starts) : NULL;
  return fit;
}

/* The compiler also ends a line at a carriage return.  */
static void
append_line (GArray *lines, struct patch_line line)
{
  for (const unsigned char *end;
       line.text.size && (end = memchr (line.text.data, '\r', line.text.size));)
    {
      struct patch_line part = line;
      part.text.size = end - line.text.data;
      g_array_append_val (lines, part);
      line.text = bytes_after (line.text, part.text.size + 1);
      if (line.text.size == 0)
        return;
    }
  g_array_append_val (lines, line);
}

static GArray *
join_sides (const struct patch_file *entry, enum side side, const GArray *text,
            const GArray *starts)
{
  GArray *lines = g_array_new (false, false, sizeof (struct patch_line));
  size_t next = 0;
  for (guint i = 0; i <= starts->len; i++)
    {
      for (; next < (i < starts->len ? g_array_index (starts, size_t, i) : text->len); next++)
        append_line (lines, (struct patch_line){ g_array_index (text, struct cp_bytes, next),
                                                 { true, true } });
      if (i == starts->len)
        break;
      const struct hunk *hunk = &g_array_index (entry->hunks, struct hunk, i);
      for (EACH_ELEMENT (struct patch_line, line, hunk->lines))
        append_line (lines, *line);
      next += hunk->count[side];
    }
  return lines;
}

/* Fill in FILE's text if the patch fits what is at PATH.  */
static bool
fit_text (struct changed_file *file, const struct patch_file *entry, const char *path)
{
  uint64_t modified = UINT64_MAX;
  g_autoptr (GBytes) text = text_read (path, &modified);
  if (!text && errno == ENOENT && !(entry->names[OLD] && entry->names[NEW]))
    text = g_bytes_new (NULL, 0);
  if (!text)
    return false;
  g_autoptr (GArray) lines = text_lines (text, false);
  struct fit fits[2] = { fit_side (entry, OLD, lines), fit_side (entry, NEW, lines) };
  g_autoptr (GArray) old_starts = fits[OLD].starts, new_starts = fits[NEW].starts;
  if (!old_starts && !new_starts)
    return false;
  /* Both fit if one has little but context, and then the longer says more.  */
  file->on_disk
      = !new_starts   ? OLD
        : !old_starts ? NEW
        : (COMPARE (fits[NEW].moved, fits[OLD].moved) ?: COMPARE (fits[OLD].lines, fits[NEW].lines))
                > 0
            ? OLD
            : NEW;
  g_clear_pointer (&file->lines, g_array_unref);
  g_bytes_unref (file->text);
  file->lines = join_sides (entry, file->on_disk, lines, fits[file->on_disk].starts);
  file->modified = modified;
  file->text = g_steal_pointer (&text);
  return true;
}

/* A new string: NAME without its first COUNT directories, or null if it has fewer.  */
static char *
strip_name (const char *name, unsigned count)
{
  for (; name && count > 0; count--)
    if ((name = strchr (name, '/')))
      name += strspn (name, "/");
  if (!name)
    return NULL;
  g_autofree char *plain = g_canonicalize_filename (name, "/");
  return g_strdup (plain + 1);
}

/* A directory that the patch's names may start from.  */
struct candidate
{
  char *base;
  bool is_near; /* It is the root, or holds the current directory.  */
};

static int
likeliest_first (const void *left, const void *right)
{
  const struct candidate *a = left, *b = right;
  return COMPARE (b->is_near, a->is_near) ?: COMPARE (strlen (a->base), strlen (b->base)) ?: strcmp (a->base, b->base);
}

static void
clear_candidate (void *candidate)
{
  g_free (((struct candidate *)candidate)->base);
}

static GArray *
find_candidates (char *const names[2], const GPtrArray *known, const char *root)
{
  GArray *candidates = g_array_new (false, false, sizeof (struct candidate));
  g_array_set_clear_func (candidates, clear_candidate);
  g_autofree char *here = g_get_current_dir (), *near = g_strconcat (root ?: here, "/", NULL);
  for (EACH (char, path, known))
    for (enum side side = OLD; side <= NEW; side++)
      if (names[side] && *names[side] && path_ends_with (path, names[side]))
        {
          char *base = g_strndup (path, strlen (path) - strlen (names[side]));
          g_array_append_vals (candidates,
                               &(struct candidate){ base, g_str_has_prefix (near, base) }, 1);
        }
  g_array_sort (candidates, likeliest_first);
  return candidates;
}

static bool
fit_below (struct changed_file *file, const struct patch_file *entry, const char *base,
           char *const names[2])
{
  for (int side = NEW; side >= OLD; side--)
    {
      g_autofree char *path = names[side] ? g_strconcat (base, names[side], NULL) : NULL;
      if (path && fit_text (file, entry, path))
        return true;
    }
  return false;
}

static void
set_paths (struct changed_file *file, const char *base, char *const names[2],
           const GPtrArray *known)
{
  for (enum side side = OLD; side <= NEW; side++)
    {
      g_autofree char *path = names[side] ? g_strconcat (base, names[side], NULL) : NULL;
      if (path && g_ptr_array_find ((GPtrArray *)known, g_intern_string (path), NULL))
        file->paths[side] = g_intern_string (path);
    }
}

/* Look in DIRECTORY and above it for a file that is not a known source.  */
static bool
fits_other_file (struct changed_file *file, const struct patch_file *entry, char *const names[2],
                 const char *directory)
{
  g_autofree char *base = g_strconcat (directory, "/", NULL);
  for (char *slash; (slash = strrchr (base, '/')); *slash = '\0')
    {
      slash[1] = '\0';
      if (fit_below (file, entry, base, names))
        return true;
    }
  return false;
}

/* Prefixes differ between the sides.  */
static bool
may_have_prefix (const struct patch_file *entry)
{
  const char *old = entry->names[OLD], *new = entry->names[NEW];
  return !old || !new || strncmp (old, new, strcspn (old, "/") + 1) != 0;
}

/* git puts a letter and a slash before each name, unless told not to.  */
static bool
has_git_prefix (const struct patch_file *entry)
{
  const char *old = entry->names[OLD], *new = entry->names[NEW];
  return entry->from_git && (!old || (old[0] && old[1] == '/'))
         && (!new || (new[0] && new[1] == '/')) && may_have_prefix (entry);
}

struct changed_file *
changed_file_new (const struct patch_file *entry, const GPtrArray *known, const char *root,
                  GError **error)
{
  g_autoptr (changed_file_t) file = g_new0 (struct changed_file, 1);
  bool has_new_name
      = entry->names[NEW] && !(entry->names[OLD] && g_str_equal (entry->names[NEW], "-"));
  file->name = g_strdup (entry->names[has_new_name ? NEW : OLD] + 2 * has_git_prefix (entry));
  g_autofree char *misfit = NULL;
  g_autofree char *here = g_get_current_dir (), *common = common_directory (known);
  bool is_other = false;
  unsigned first = has_git_prefix (entry),
           last = !entry->from_git ? G_MAXUINT : may_have_prefix (entry);
  for (unsigned count = first; count <= last; count++)
    {
      g_autofree char *old = strip_name (entry->names[OLD], count),
                      *new = strip_name (entry->names[NEW], count);
      char *const names[2] = { old, new };
      if (!old && !new)
        break;
      g_autoptr (GArray) candidates = find_candidates (names, known, root);
      for (EACH_ELEMENT (struct candidate, candidate, candidates))
        if (fit_below (file, entry, candidate->base, names))
          {
            set_paths (file, candidate->base, names, known);
            /* Only git renames.  diff's two names are of two copies.  */
            if (!entry->from_git && old && new)
              file->paths[OLD] = file->paths[NEW] = file->paths[NEW] ?: file->paths[OLD];
            return g_steal_pointer (&file);
          }
        else if (!misfit)
          misfit = g_strconcat (candidate->base, new ?: old, NULL);
      is_other = is_other || fits_other_file (file, entry, names, root ?: here)
                 || fits_other_file (file, entry, names, common);
    }
  if (misfit && !is_other)
    return set_error (error,
                      "make the patch against these sources, or check out its old or its new side; "
                      "if they have moved, use '--prefix-map OLD=NEW'",
                      "%s: %s", misfit,
                      g_file_test (misfit, G_FILE_TEST_EXISTS)
                          ? "is neither what the patch starts from nor what it makes"
                          : "is missing"),
           NULL;
  return g_steal_pointer (&file);
}

void
changed_file_free (struct changed_file *file)
{
  g_free (file->name);
  g_clear_pointer (&file->lines, g_array_unref);
  g_bytes_unref (file->text);
  g_free (file);
}

GArray *
added_lines (const struct changed_file *file)
{
  GArray *numbers = g_array_new (false, false, sizeof (uint32_t));
  uint32_t number = 0;
  for (EACH_ELEMENT (struct patch_line, line, file->lines))
    {
      number += line->is_in[NEW];
      if (!line->is_in[OLD])
        g_array_append_val (numbers, number);
    }
  return numbers;
}

enum file_kind
file_kind (const char *name)
{
  static const char *const sources[] = { "c", "cc", "cp", "cpp", "cxx", "c++", NULL };
  static const char *const included[]
      = { "h",   "hh",  "hpp",  "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp",
          "txx", "def", "cppm", "ixx", "s",   "y",   "yy",  "l",   "ll",  NULL };
  g_autofree char *suffix = g_ascii_strdown (strrchr (name, '.') ?: ".", -1);
  if (g_str_equal (suffix, ".in")) /* As in config.h.in.  */
    {
      g_autofree char *made = g_strndup (name, strlen (name) - strlen (suffix));
      return file_kind (made) == FILE_OTHER ? FILE_OTHER : FILE_INCLUDED;
    }
  return g_strv_contains (sources, suffix + 1)    ? FILE_SOURCE
         : g_strv_contains (included, suffix + 1) ? FILE_INCLUDED
                                                  : FILE_OTHER;
}
