/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "outline.h"

constexpr int MAX_RAW_DELIMITER = 16;

struct scanner
{
  struct cp_bytes rest; /* Of the line.  */
  GString *code, *skeleton;
  char *closer; /* What ends the comment or string that the scan is in; or null.  */
  bool in_comment, in_raw_string;
  char directive; /* Its bone, if the scan is in one.  */
  enum position position;
  size_t parentheses;
  bool in_header, in_case; /* Of "if (x)" and the like; of "case X:".  */
};

static void
take (struct scanner *scanner, size_t count)
{
  if (!scanner->in_comment)
    g_string_append_len (scanner->code, (const char *)scanner->rest.data, count);
  scanner->rest = bytes_after (scanner->rest, count);
}

static void
open_text (struct scanner *scanner, size_t opener_size, char *closer)
{
  take (scanner, opener_size);
  scanner->closer = closer;
}

static void
close_text (struct scanner *scanner)
{
  g_clear_pointer (&scanner->closer, g_free);
  scanner->in_comment = scanner->in_raw_string = false;
}

static void
scan_text (struct scanner *scanner)
{
  bool has_escapes = !scanner->in_comment && !scanner->in_raw_string;
  while (scanner->rest.size > 0 && !bytes_have_prefix (scanner->rest, scanner->closer))
    take (scanner, has_escapes && *scanner->rest.data == '\\' ? MIN (scanner->rest.size, 2) : 1);
  if (scanner->rest.size == 0)
    return;
  take (scanner, strlen (scanner->closer));
  close_text (scanner);
}

static void
add_bone (struct scanner *scanner, char bone, enum position position)
{
  if (scanner->directive)
    return;
  if (bone)
    g_string_append_c (scanner->skeleton, bone);
  scanner->position = scanner->parentheses > 0 ? IN_STATEMENT : position;
}

static bool
is_word_letter (unsigned char letter)
{
  return g_ascii_isalnum (letter) || letter == '_' || letter == '$' || letter >= 0x80;
}

static bool
is_one_of (const char *word, const char *words)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);
  return strstr (words, spaced);
}

static bool
next_is_colon (struct cp_bytes rest)
{
  while (rest.size > 0 && g_ascii_isspace (*rest.data))
    rest = bytes_after (rest, 1);
  return bytes_have_prefix (rest, ":") && !bytes_have_prefix (rest, "::");
}

static void
open_raw_string (struct scanner *scanner)
{
  const unsigned char *start = scanner->rest.data + 1;
  const unsigned char *end
      = memchr (start, '(', MIN (scanner->rest.size - 1, MAX_RAW_DELIMITER + 1));
  if (!end)
    return;
  scanner->in_raw_string = true;
  open_text (scanner, end - start + 2, g_strdup_printf (")%.*s\"", (int)(end - start), start));
}

static void
scan_word (struct scanner *scanner)
{
  size_t size = 1;
  bool is_number = g_ascii_isdigit (*scanner->rest.data);
  while (size < scanner->rest.size
         && (is_word_letter (scanner->rest.data[size])
             || (is_number && scanner->rest.data[size] == '\'')))
    size++;
  g_autofree char *word = g_strndup ((const char *)scanner->rest.data, size);
  take (scanner, size);
  bool starts = scanner->position != IN_STATEMENT && !scanner->directive;
  if (is_one_of (word, " if for while switch catch "))
    {
      scanner->in_header |= starts;
      add_bone (scanner, g_str_equal (word, "catch") ? BONE_CONTINUES : BONE_CONTROL, IN_STATEMENT);
    }
  else if (is_one_of (word, " else do try "))
    add_bone (scanner, g_str_equal (word, "else") ? BONE_CONTINUES : BONE_CONTROL, BEFORE_BODY);
  else if (starts && (g_str_equal (word, "case") || next_is_colon (scanner->rest)))
    {
      scanner->in_case = true;
      add_bone (scanner, BONE_LABEL, IN_STATEMENT);
    }
  else
    add_bone (scanner, is_one_of (word, " constexpr consteval ") ? BONE_CONSTEXPR : 0,
              IN_STATEMENT);
  if (bytes_have_prefix (scanner->rest, "\"") && is_one_of (word, " R LR uR UR u8R "))
    open_raw_string (scanner);
}

static void
scan_punctuation (struct scanner *scanner)
{
  char letter = *scanner->rest.data;
  bool is_scope = bytes_have_prefix (scanner->rest, "::");
  take (scanner, is_scope ? 2 : 1);
  if (scanner->directive)
    return;
  scanner->parentheses += (letter == '(') - (letter == ')' && scanner->parentheses > 0);
  if (letter == '{' || letter == '}' || (letter == ';' && scanner->parentheses == 0))
    add_bone (scanner, letter, BETWEEN_STATEMENTS);
  else if (letter == ':' && !is_scope && scanner->in_case)
    add_bone (scanner, 0, BETWEEN_STATEMENTS);
  else
    add_bone (scanner, 0, letter == ')' && scanner->in_header ? BEFORE_BODY : IN_STATEMENT);
  if (scanner->position != IN_STATEMENT)
    scanner->in_header = scanner->in_case = false;
}

static void
open_directive (struct scanner *scanner)
{
  take (scanner, 1);
  while (scanner->rest.size > 0 && g_ascii_isspace (*scanner->rest.data))
    scanner->rest = bytes_after (scanner->rest, 1);
  bool is_conditional = bytes_have_prefix (scanner->rest, "if")
                        || bytes_have_prefix (scanner->rest, "el")
                        || bytes_have_prefix (scanner->rest, "endif");
  scanner->directive = is_conditional ? BONE_CONDITIONAL : BONE_DIRECTIVE;
}

static void
add_space (struct scanner *scanner)
{
  if (scanner->code->len > 0 && scanner->code->str[scanner->code->len - 1] != ' ')
    g_string_append_c (scanner->code, ' ');
}

static void
scan_token (struct scanner *scanner)
{
  unsigned char letter = *scanner->rest.data;
  if (scanner->closer)
    scan_text (scanner);
  else if (bytes_have_prefix (scanner->rest, "/*") || bytes_have_prefix (scanner->rest, "//"))
    {
      add_space (scanner);
      scanner->in_comment = true;
      open_text (scanner, 2, g_strdup (scanner->rest.data[1] == '*' ? "*/" : "\n"));
    }
  else if (letter <= ' ')
    {
      add_space (scanner);
      scanner->rest = bytes_after (scanner->rest, 1);
    }
  else if (letter == '"' || letter == '\'')
    {
      add_bone (scanner, 0, IN_STATEMENT);
      open_text (scanner, 1, g_strnfill (1, letter));
    }
  else if (letter == '#' && scanner->code->len == 0 && !scanner->directive)
    open_directive (scanner);
  else if (is_word_letter (letter))
    scan_word (scanner);
  else
    scan_punctuation (scanner);
}

static struct outline_line
scan_line (struct scanner *scanner, struct cp_bytes text)
{
  enum position before = scanner->position;
  scanner->rest = text;
  scanner->code = g_string_new (NULL);
  scanner->skeleton = g_string_new (NULL);
  while (scanner->rest.size > 0)
    scan_token (scanner);
  if (scanner->directive)
    g_string_append_c (scanner->skeleton, scanner->directive);

  /* An empty line in a raw string, or at the end of a macro, is code too.  */
  bool spans_lines = scanner->in_raw_string || g_strcmp0 (scanner->closer, "*/") == 0;
  if (scanner->in_raw_string || (scanner->directive && !spans_lines))
    {
      if (!scanner->in_raw_string)
        g_string_truncate (scanner->code, strlen (g_strchomp (scanner->code->str)));
      g_string_append_c (scanner->code, '$');
    }
  if (!spans_lines && !(text.size > 0 && text.data[text.size - 1] == '\\'))
    {
      close_text (scanner);
      scanner->directive = 0;
    }
  return (struct outline_line){ g_strchomp (g_string_free (scanner->code, false)),
                                g_string_free (scanner->skeleton, false), before,
                                scanner->position };
}

static void
clear_line (void *element)
{
  struct outline_line *line = element;
  g_free (line->code);
  g_free (line->skeleton);
}

GArray *
outline_new (const GArray *lines)
{
  GArray *outline = g_array_new (false, false, sizeof (struct outline_line));
  g_array_set_clear_func (outline, clear_line);
  struct scanner scanner = { 0 };
  for (guint number = 0; number <= lines->len; number++)
    {
      struct outline_line line = scan_line (
          &scanner, number ? g_array_index (lines, struct cp_bytes, number - 1) : cp_text (""));
      g_array_append_val (outline, line);
    }
  close_text (&scanner);
  return outline;
}
