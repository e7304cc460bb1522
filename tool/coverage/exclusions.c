/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "exclusions.h"
#include "text.h"

#define MARKER_CORE "_EXCL_"

enum excluded
{
  EXCLUDED_EXCEPTIONS = 1,
  EXCLUDED_BRANCHES = 2,
  EXCLUDED_LINE = 4,
  EXCLUDED_FUNCTION = 8 /* It starts on the line.  */
};

/* What is excluded on each line, as bits of enum excluded.  */
struct exclusions
{
  uint8_t *lines;
  size_t count;
  uint8_t beyond; /* On all later lines.  */
};

static const struct
{
  const char *infix;
  enum excluded excluded;
} marker_kinds[] = { { "", EXCLUDED_LINE | EXCLUDED_FUNCTION },
                     { "BR_", EXCLUDED_BRANCHES },
                     { "EXCEPTION_BR_", EXCLUDED_EXCEPTIONS } };

static unsigned
excluded_on (const struct exclusions *exclusions, uint64_t line)
{
  return line < exclusions->count ? exclusions->lines[line] : exclusions->beyond;
}

/* Keep those of RECORDS for which KEEPS holds.  */
#define FILTER(type, record, records, keeps)                                                       \
  do                                                                                               \
    {                                                                                              \
      guint kept = 0;                                                                              \
      for (EACH_ELEMENT (type, record, records))                                                   \
        if (keeps)                                                                                 \
          g_array_index (records, type, kept++) = *record;                                         \
      g_array_set_size (records, kept);                                                            \
    }                                                                                              \
  while (0)

static bool
keeps_line (const struct exclusions *exclusions, struct line_record *line)
{
  bool keeps = !(excluded_on (exclusions, line->line) & EXCLUDED_LINE);
  if (!keeps)
    g_bytes_unref (line->labels);
  return keeps;
}

static bool
keeps_function (const struct exclusions *exclusions, struct function_record *function)
{
  bool keeps = !(excluded_on (exclusions, function->line) & EXCLUDED_FUNCTION);
  if (!keeps)
    g_free (function->symbol);
  return keeps;
}

static void
remove_excluded (struct file_coverage *file, const struct exclusions *exclusions)
{
  const unsigned without_branches = EXCLUDED_LINE | EXCLUDED_BRANCHES;
  FILTER (struct line_record, line, file->lines, keeps_line (exclusions, line));
  FILTER (struct function_record, function, file->functions, keeps_function (exclusions, function));
  FILTER (struct branch_record, branch, file->branches,
          !(excluded_on (exclusions, branch->line)
            & (without_branches | (branch->is_exception ? EXCLUDED_EXCEPTIONS : 0))));
  FILTER (struct decision_record, decision, file->decisions,
          !(excluded_on (exclusions, decision->line) & without_branches));
}

static bool
has_marker (struct cp_bytes line, const char *infix, const char *action)
{
  static const char *const tools[] = { "LCOV", "GCOV", "GCOVR" };
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      g_autofree char *marker = g_strconcat (tools[i], MARKER_CORE, infix, action, NULL);
      if (bytes_contain (line, marker))
        return true;
    }
  return false;
}

static void
exclude_functions_at (const struct file_coverage *file, struct exclusions *exclusions, size_t line)
{
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    for (size_t i = line;
         function->line == line && i <= function->last_line && i < exclusions->count; i++)
      exclusions->lines[i] |= EXCLUDED_LINE | EXCLUDED_FUNCTION;
}

char *
apply_markers (struct file_coverage *file, GBytes *text)
{
  if (!bytes_contain (text_bytes (text), MARKER_CORE))
    return NULL;
  g_autoptr (GArray) lines = text_lines (text, true);
  g_autofree uint8_t *excluded = g_new0 (uint8_t, lines->len + 1);
  struct exclusions exclusions = { excluded, lines->len + 1, 0 };
  size_t started[G_N_ELEMENTS (marker_kinds)] = { 0 };
  for (size_t number = 1; number <= lines->len; number++)
    {
      struct cp_bytes line = g_array_index (lines, struct cp_bytes, number - 1);
      bool is_marked = bytes_contain (line, MARKER_CORE);
      for (size_t kind = 0; kind < G_N_ELEMENTS (marker_kinds); kind++)
        {
          const char *infix = marker_kinds[kind].infix;
          /* A region takes in the line that starts it, and not the one that stops it.  */
          if (is_marked && has_marker (line, infix, "STOP"))
            started[kind] = 0;
          else if (is_marked && !started[kind] && has_marker (line, infix, "START"))
            started[kind] = number;
          if (started[kind] || (is_marked && has_marker (line, infix, "LINE")))
            excluded[number] |= marker_kinds[kind].excluded;
        }
      if (is_marked && has_marker (line, "", "FUNCTION"))
        exclude_functions_at (file, &exclusions, number);
    }
  remove_excluded (file, &exclusions);
  for (size_t kind = 0; kind < G_N_ELEMENTS (marker_kinds); kind++)
    if (started[kind])
      return g_strdup_printf ("the region that line %zu starts is excluded up to the end of the "
                              "file; end it with LCOV" MARKER_CORE "%sSTOP",
                              started[kind], marker_kinds[kind].infix);
  return NULL;
}

void
keep_only_lines (struct file_coverage *file, const GArray *lines)
{
  size_t count = lines->len ? g_array_index (lines, uint32_t, lines->len - 1) + 1 : 1;
  g_autofree uint8_t *excluded = g_new (uint8_t, count);
  struct exclusions exclusions = { excluded, count, EXCLUDED_LINE | EXCLUDED_FUNCTION };
  memset (excluded, exclusions.beyond, count);
  for (EACH_ELEMENT (uint32_t, line, lines))
    excluded[*line] &= ~EXCLUDED_LINE;
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    for (size_t line = function->line; line <= function->last_line && line < count; line++)
      if (!(excluded[line] & EXCLUDED_LINE))
        excluded[function->line] &= ~EXCLUDED_FUNCTION;
  remove_excluded (file, &exclusions);
}
