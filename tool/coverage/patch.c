/* Anything between the files of a patch, such as a mail's headers, is passed over.  libgit2 would
   not do for this, since it reads only git's own patches.
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "patch.h"
#include "input/files.h"
#include <fcntl.h>
#include <unistd.h>

#define MAKE_AGAIN "make the patch with 'git diff --no-color' or 'diff -u', and do not edit it"
constexpr uint32_t MAX_LINE = UINT32_MAX / 4;

struct parser
{
  const char *path;
  const struct cp_bytes *lines;
  size_t count, next;
  GError **error;
};

static bool
next_has_prefix (const struct parser *parser, size_t ahead, const char *prefix)
{
  return parser->next + ahead < parser->count
         && bytes_have_prefix (parser->lines[parser->next + ahead], prefix);
}

static bool
reject (const struct parser *parser, const char *remedy, const char *cause)
{
  return set_error (parser->error, remedy, "%s:%zu: %s", parser->path,
                    MIN (parser->next + 1, parser->count), cause);
}

/* What follows "--- " or "+++ ": a name, perhaps quoted as in C, and perhaps a tab and a time.  */
static char *
read_name (struct parser *parser)
{
  g_autofree char *text = bytes_to_string (bytes_after (parser->lines[parser->next++], 4));
  char *end = text + 1;
  if (*text == '"')
    while (*end && *end != '"')
      end += *end == '\\' && end[1] ? 2 : 1;
  if (*text == '"' && *end == '"')
    {
      *end = '\0';
      return g_strcompress (text + 1);
    }
  text[strcspn (text, "\t")] = '\0';
  return g_str_equal (g_strchomp (text), "/dev/null") ? NULL : g_steal_pointer (&text);
}

static bool
read_number (const char **text, uint32_t *number)
{
  if (!g_ascii_isdigit (**text))
    return false;
  guint64 value = g_ascii_strtoull (*text, (char **)text, 10);
  *number = value;
  return value <= MAX_LINE;
}

/* " -12,3" or " +12".  A side with no lines gives the line before it, not its first.  */
static bool
read_range (const char **text, enum side side, struct hunk *hunk)
{
  if (!g_str_has_prefix (*text, side == OLD ? " -" : " +"))
    return false;
  *text += 2;
  hunk->count[side] = 1;
  if (!read_number (text, &hunk->before[side])
      || (**text == ',' && (++*text, !read_number (text, &hunk->count[side]))))
    return false;
  return hunk->count[side] == 0 || hunk->before[side]-- > 0;
}

static bool
read_hunk_lines (struct parser *parser, struct hunk *hunk)
{
  uint32_t left[2] = { hunk->count[OLD], hunk->count[NEW] };
  for (; left[OLD] + left[NEW] > 0 || next_has_prefix (parser, 0, "\\"); parser->next++)
    {
      if (parser->next == parser->count)
        return reject (parser, MAKE_AGAIN, "the patch ends inside a hunk");
      struct cp_bytes text = parser->lines[parser->next];
      /* Editors strip the space that marks an empty line as context.  */
      char mark = text.size > 0 ? text.data[0] : ' ';
      if (mark == '\\') /* "\ No newline at end of file"  */
        continue;
      struct patch_line line = { bytes_after (text, text.size > 0),
                                 { mark == ' ' || mark == '-', mark == ' ' || mark == '+' } };
      if ((!line.is_in[OLD] && !line.is_in[NEW]) || line.is_in[OLD] > left[OLD]
          || line.is_in[NEW] > left[NEW])
        return reject (parser, MAKE_AGAIN,
                       "the hunk does not have the lines that its header counts");
      left[OLD] -= line.is_in[OLD];
      left[NEW] -= line.is_in[NEW];
      g_array_append_val (hunk->lines, line);
    }
  return true;
}

static bool
read_hunk (struct parser *parser, GArray *hunks)
{
  g_autofree char *header = bytes_to_string (parser->lines[parser->next]);
  const char *rest = header + strlen ("@@");
  if (*rest == '@')
    return reject (parser, "compare the merge with one parent: 'git diff COMMIT^ COMMIT'",
                   "this is a combined diff of a merge");
  struct hunk hunk;
  if (!read_range (&rest, OLD, &hunk) || !read_range (&rest, NEW, &hunk)
      || !g_str_has_prefix (rest, " @@"))
    return reject (parser, MAKE_AGAIN, "the hunk's header is malformed");
  const struct hunk *last = hunks->len ? &g_array_index (hunks, struct hunk, hunks->len - 1) : NULL;
  for (enum side side = OLD; last && side <= NEW; side++)
    if (hunk.before[side] < last->before[side] + last->count[side])
      return reject (parser, MAKE_AGAIN, "the hunk overlaps the one before");
  parser->next++;
  hunk.lines = g_array_new (false, false, sizeof (struct patch_line));
  g_array_append_val (hunks, hunk);
  return read_hunk_lines (parser, &hunk);
}

static bool
starts_file (const struct parser *parser)
{
  return next_has_prefix (parser, 0, "--- ") && next_has_prefix (parser, 1, "+++ ");
}

static void
clear_hunk (void *hunk)
{
  g_array_unref (((struct hunk *)hunk)->lines);
}

static void
clear_file (void *element)
{
  struct patch_file *file = element;
  g_free (file->names[OLD]);
  g_free (file->names[NEW]);
  g_array_unref (file->hunks);
}

static bool
read_patch_file (struct parser *parser, bool from_git, GArray *files, GHashTable *new_names)
{
  struct patch_file file
      = { .from_git = from_git, .hunks = g_array_new (false, false, sizeof (struct hunk)) };
  g_array_set_clear_func (file.hunks, clear_hunk);
  file.names[OLD] = read_name (parser);
  file.names[NEW] = read_name (parser);
  g_array_append_val (files, file);
  if (!next_has_prefix (parser, 0, "@@"))
    return reject (parser, MAKE_AGAIN, "no hunk follows the file's names");
  if (!file.names[OLD] && !file.names[NEW])
    return reject (parser, MAKE_AGAIN, "the hunk belongs to no file");
  if (file.names[NEW] && !g_hash_table_add (new_names, file.names[NEW]))
    return reject (parser, "give a series as one diff, from its base to its end: 'git diff A B'",
                   "the patch changes this file a second time");
  while (next_has_prefix (parser, 0, "@@"))
    if (!read_hunk (parser, file.hunks))
      return false;
  /* A mail's signature follows "-- ", and the next file may start at once.  */
  if (next_has_prefix (parser, 0, "+")
      || (next_has_prefix (parser, 0, "-") && !next_has_prefix (parser, 0, "--")))
    return reject (parser, MAKE_AGAIN, "the hunk has more lines than its header counts");
  return true;
}

/* Whether the next line tells of a change that has no hunks.  */
static bool
is_other_change (const struct parser *parser)
{
  static const char *const prefixes[]
      = { "similarity index ", "new mode ",        "new file mode ", "deleted file mode ",
          "Binary files ",     "GIT binary patch", "Only in ",       "Submodule " };
  for (size_t i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (next_has_prefix (parser, 0, prefixes[i]))
      return true;
  return false;
}

static bool
read_files (struct parser *parser, struct patch *patch)
{
  GArray *files = patch->files;
  g_autoptr (GHashTable) new_names = g_hash_table_new (g_str_hash, g_str_equal);
  bool from_git = false, has_text = false, has_other_change = false;
  while (parser->next < parser->count)
    if (starts_file (parser))
      {
        if (!read_patch_file (parser, from_git, files, new_names))
          return false;
      }
    else if (next_has_prefix (parser, 0, "@@ -") && (from_git || files->len > 0))
      return reject (parser, MAKE_AGAIN, "the hunk belongs to no file");
    else
      {
        from_git |= next_has_prefix (parser, 0, "diff --git ");
        patch->binary_files += next_has_prefix (parser, 0, "Binary files ")
                               || next_has_prefix (parser, 0, "GIT binary patch");
        has_other_change |= is_other_change (parser);
        has_text |= parser->lines[parser->next++].size > 0;
      }
  return files->len > 0 || has_other_change || !has_text
         || set_error (parser->error, MAKE_AGAIN, "%s: holds no unified diff", parser->path);
}

struct patch *
patch_parse (GBytes *text, const char *path, GError **error)
{
  g_autoptr (patch_t) patch = g_new0 (struct patch, 1);
  patch->text = text_decode (g_bytes_ref (text));
  patch->files = g_array_new (false, false, sizeof (struct patch_file));
  g_array_set_clear_func (patch->files, clear_file);
  g_autoptr (GArray) lines
      = text_lines (patch->text, !bytes_contain (text_bytes (patch->text), "\n"));
  struct parser parser = { path, (struct cp_bytes *)lines->data, lines->len, 0, error };
  return read_files (&parser, patch) ? g_steal_pointer (&patch) : NULL;
}

struct patch *
patch_read (const char *path, GError **error)
{
  bool is_input = g_str_equal (path, "-");
  const char *name = is_input ? "standard input" : path;
  /* It may be a pipe, as from <(git diff).  */
  int fd = is_input ? dup (STDIN_FILENO) : open (path, O_RDONLY | O_CLOEXEC);
  g_autoptr (GByteArray) buffer = g_byte_array_new ();
  struct stat status;
  bool good = (fd >= 0 && fstat (fd, &status) == 0 && read_open_file (fd, buffer, &status))
              || set_system_error (error, "read", name);
  if (fd >= 0)
    close (fd);
  g_autoptr (GBytes) text = g_byte_array_free_to_bytes (g_steal_pointer (&buffer));
  return good ? patch_parse (text, name, error) : NULL;
}

void
patch_free (struct patch *patch)
{
  g_array_unref (patch->files);
  g_bytes_unref (patch->text);
  g_free (patch);
}
