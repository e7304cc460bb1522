/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "coverage-text.h"
#include "model/table.h"
#include <inttypes.h>

static char *
percentage (const struct totals *totals, enum measure measure)
{
  uint64_t covered = totals->covered[measure], all = totals->all[measure];
  if (all == 0)
    return g_strdup ("-");
  unsigned tenths
      = CLAMP ((2000 * covered + all) / (2 * all), covered > 0, 999u + (covered == all));
  return g_strdup_printf ("%u.%u%%", tenths / 10, tenths % 10);
}

char *
describe_total (const struct totals *totals, enum measure measure)
{
  g_autofree char *share = percentage (totals, measure);
  return g_strdup_printf ("%s (%" PRIu64 " of %" PRIu64 ")", share, totals->covered[measure],
                          totals->all[measure]);
}

static void
add_row (struct table *table, const struct totals *totals, const char *name, enum measure measures)
{
  for (enum measure measure = 0; measure < measures; measure++)
    {
      table_add_cell (table, totals->all[measure] == 0 ? g_strdup ("")
                                                       : g_strdup_printf ("%" PRIu64 "/%" PRIu64,
                                                                          totals->covered[measure],
                                                                          totals->all[measure]));
      table_add_cell (table, percentage (totals, measure));
    }
  table_add_cell (table, printable (name));
}

/* Lines without code do not break a range.  */
static void
append_missed_lines (GString *text, const struct file_coverage *file)
{
  g_autofree char *name = printable (file->name);
  const struct line_record *lines = (void *)file->lines->data;
  for (guint first = 0, last; first < file->lines->len; first = last + 1)
    {
      for (last = first;
           lines[first].count == 0 && last + 1 < file->lines->len && lines[last + 1].count == 0;)
        last++;
      if (lines[first].count > 0)
        continue;
      g_string_append_printf (text, "%s:%" PRIu64, name, lines[first].line);
      if (last > first)
        g_string_append_printf (text, "-%" PRIu64, lines[last].line);
      g_string_append (text, ": never ran\n");
    }
}

void
write_coverage_text (GString *text, const struct coverage *coverage, size_t width)
{
  if (coverage->files->len == 0 && coverage->is_of_patch)
    return (void)g_string_append (text, "no changed line has code\n");
  enum measure measures = coverage->totals.all[CONDITIONS] ? MEASURE_COUNT : CONDITIONS;
  g_autoptr (table_t) table = table_new ();
  for (enum measure measure = 0; measure < measures; measure++)
    {
      table_add_column (table, measure_names[measure], COLUMN_NUMBER);
      table_add_column (table, "", COLUMN_NUMBER);
    }
  table_add_column (table, "file", COLUMN_PATH);
  for (EACH (struct file_coverage, file, coverage->files))
    add_row (table, &file->totals, file->name, measures);
  add_row (table, &coverage->totals, coverage->is_of_patch ? "all changed lines" : "total",
           measures);
  table_write (table, text, width);
  if (!coverage->is_of_patch || coverage->totals.covered[LINES] == coverage->totals.all[LINES])
    return;
  g_string_append_c (text, '\n');
  for (EACH (struct file_coverage, file, coverage->files))
    append_missed_lines (text, file);
}
