/* Each directory is a package, and each file a class.  SPDX-License-Identifier: GPL-3.0-or-later */
#include "cobertura.h"
#include "input/names.h"
#include "pieces.h"
#include <inttypes.h>

/* XML has no way to write control characters, U+FFFE, U+FFFF or bytes that are not UTF-8.  */
static void
append_text (GString *xml, const char *before, const char *text, const char *after)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1), *visible = printable (valid);
  g_autoptr (GString) allowed = g_string_new (visible);
  g_string_replace (allowed, "\xef\xbf\xbe", "\xef\xbf\xbd", 0);
  g_string_replace (allowed, "\xef\xbf\xbf", "\xef\xbf\xbd", 0);
  g_autofree char *escaped = g_markup_escape_text (allowed->str, -1);
  g_string_append_printf (xml, "%s%s%s", before, escaped, after);
}

static void
append_rates (GString *xml, const struct totals *totals)
{
  for (enum measure measure = LINES; measure <= BRANCHES; measure++)
    {
      char rate[G_ASCII_DTOSTR_BUF_SIZE];
      g_ascii_formatd (
          rate, sizeof rate, "%.8f",
          totals->all[measure] ? (double)totals->covered[measure] / totals->all[measure] : 1);
      g_string_append_printf (xml, " %s-rate=\"%s\"", measure == LINES ? "line" : "branch", rate);
    }
  g_string_append (xml, " complexity=\"0\"");
}

/* Write the lines from number NEXT_LINE in the array up to LAST_LINE, and return their totals.  */
static struct totals
append_lines (GString *xml, const struct file_coverage *file, guint next_line, guint next_branch,
              uint64_t last_line)
{
  struct totals totals = { 0 };
  g_string_append (xml, "<lines>\n");
  for (const struct line_record *line;
       next_line < file->lines->len
       && (line = &g_array_index (file->lines, struct line_record, next_line++))->line
              <= last_line;)
    {
      size_t count, taken = 0;
      const struct branch_record *branches
          = take_records_of_line (file->branches, &next_branch, line->line, &count);
      for (size_t i = 0; i < count; i++)
        taken += branches[i].count > 0;
      append_number (xml, "<line number=\"", line->line);
      append_number (xml, "\" hits=\"", line->count);
      if (count > 0)
        {
          append_number (xml, "\" branch=\"true\" condition-coverage=\"", 100 * taken / count);
          append_number (xml, "% (", taken);
          append_number (xml, "/", count);
        }
      g_string_append (xml, count > 0 ? ")\"/>\n" : "\" branch=\"false\"/>\n");
      totals_add (&totals, &(struct totals){ { [LINES] = line->count > 0, [BRANCHES] = taken },
                                             { [LINES] = 1, [BRANCHES] = count } });
    }
  g_string_append (xml, "</lines>\n");
  return totals;
}

static void
append_methods (GString *xml, const struct file_coverage *file)
{
  guint next_line = 0, next_branch = 0;
  g_autoptr (GString) lines = g_string_new (NULL);
  g_string_append (xml, "<methods>\n");
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    {
      while (next_line < file->lines->len
             && g_array_index (file->lines, struct line_record, next_line).line < function->line)
        next_line++;
      if (function->line > 0)
        take_records_of_line (file->branches, &next_branch, function->line - 1, &(size_t){ 0 });
      struct totals totals = append_lines (g_string_truncate (lines, 0), file, next_line,
                                           next_branch, function->last_line);
      g_autofree char *name = demangle (function->symbol, true);
      append_text (xml, "<method name=\"", name ?: function->symbol, "\"");
      /* Readers tell methods apart by both, and a class has several destructors of one name.  */
      append_text (xml, " signature=\"", name ? function->symbol : "", "\"");
      append_rates (xml, &totals);
      g_string_append_printf (xml, ">\n%s</method>\n", lines->str);
    }
  g_string_append (xml, "</methods>\n");
}

static void
write_class (GString *xml, const struct file_coverage *file, const void *)
{
  append_text (xml, "<class name=\"", file->name, "\"");
  append_text (xml, " filename=\"", file->name, "\"");
  append_rates (xml, &file->totals);
  g_string_append (xml, ">\n");
  append_methods (xml, file);
  append_lines (xml, file, 0, 0, UINT64_MAX);
  g_string_append (xml, "</class>\n");
}

struct package
{
  GString *classes;
  struct totals totals;
};

static gboolean
append_package (void *directory, void *value, void *xml)
{
  g_autofree struct package *package = value;
  append_text (xml, "<package name=\"", directory, "\"");
  append_rates (xml, &package->totals);
  g_string_append (xml, ">\n<classes>\n");
  g_string_append_len (xml, package->classes->str, package->classes->len);
  g_string_append (xml, "</classes>\n</package>\n");
  g_string_free (package->classes, true);
  return false;
}

static int
alphabetically (const void *left, const void *right, void *)
{
  return strcmp (left, right);
}

static void
append_packages (GString *xml, const struct coverage *coverage)
{
  g_autoptr (GPtrArray) classes = write_pieces (coverage, write_class, NULL);
  g_autoptr (GTree) packages = g_tree_new_full (alphabetically, NULL, g_free, NULL);
  for (guint i = 0; i < classes->len; i++)
    {
      const struct file_coverage *file = coverage->files->pdata[i];
      const GString *class = classes->pdata[i];
      g_autofree char *directory = g_path_get_dirname (file->name);
      struct package *package = g_tree_lookup (packages, directory);
      if (!package)
        {
          package = g_new0 (struct package, 1);
          package->classes = g_string_new (NULL);
          g_tree_insert (packages, g_steal_pointer (&directory), package);
        }
      g_string_append_len (package->classes, class->str, class->len);
      totals_add (&package->totals, &file->totals);
    }
  g_tree_foreach (packages, append_package, xml);
}

void
write_cobertura (GString *xml, const struct coverage *coverage)
{
  const struct totals *totals = &coverage->totals;
  g_string_append (xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<!DOCTYPE coverage SYSTEM "
                        "\"http://cobertura.sourceforge.net/xml/coverage-04.dtd\">\n<coverage");
  append_rates (xml, totals);
  g_string_append_printf (xml,
                          " lines-covered=\"%" PRIu64 "\" lines-valid=\"%" PRIu64
                          "\" branches-covered=\"%" PRIu64 "\" branches-valid=\"%" PRIu64
                          "\" version=\"compactprof " VERSION "\" timestamp=\"%" PRId64 "\">\n",
                          totals->covered[LINES], totals->all[LINES], totals->covered[BRANCHES],
                          totals->all[BRANCHES], g_get_real_time () / G_USEC_PER_SEC);
  append_text (xml, "<sources>\n<source>", coverage->root, "</source>\n</sources>\n<packages>\n");
  append_packages (xml, coverage);
  g_string_append (xml, "</packages>\n</coverage>\n");
}
