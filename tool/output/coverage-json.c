/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "coverage-json.h"
#include "input/names.h"
#include "pieces.h"

void
report_totals (json_object *object, const struct totals *totals)
{
  json_object *measures = report_object (object, "totals");
  for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
    {
      json_object *total = report_object (measures, measure_names[measure]);
      report_count (total, "covered", totals->covered[measure]);
      report_count (total, "total", totals->all[measure]);
    }
}

void
report_file_functions (json_object *object, const struct file_coverage *file)
{
  json_object *list = report_list (object, "functions");
  for (EACH_ELEMENT (struct function_record, function, file->functions))
    {
      json_object *row = report_row (list);
      g_autofree char *name = demangle (function->symbol, true);
      report_text (row, "function", name ?: function->symbol);
      report_text (row, "symbol", function->symbol);
      report_count (row, "line", function->line);
      report_count (row, "last_line", function->last_line);
      report_count (row, "count", function->count);
    }
}

static void
report_unseen_terms (json_object *list, uint64_t seen, uint32_t terms)
{
  for (uint32_t term = 0; term < terms; term++)
    if (!(seen >> term & 1))
      json_object_array_add (list, json_object_new_int (term));
}

void
report_decision (json_object *row, const struct decision_record *decision)
{
  report_count (row, "terms", decision->terms);
  report_unseen_terms (report_list (row, "never_true"), decision->seen_true, decision->terms);
  report_unseen_terms (report_list (row, "never_false"), decision->seen_false, decision->terms);
}

static void
report_lines (json_object *list, const struct file_coverage *file)
{
  guint next_branch = 0, next_decision = 0;
  for (EACH_ELEMENT (struct line_record, line, file->lines))
    {
      json_object *row = report_row (list);
      report_count (row, "line", line->line);
      report_count (row, "count", line->count);
      size_t count;
      const struct branch_record *branch
          = take_records_of_line (file->branches, &next_branch, line->line, &count);
      for (json_object *all = count ? report_list (row, "branches") : NULL; count--; branch++)
        {
          json_object *entry = report_row (all);
          report_count (entry, "count", branch->count);
          report_flag (entry, "exception", branch->is_exception);
        }
      const struct decision_record *decision
          = take_records_of_line (file->decisions, &next_decision, line->line, &count);
      for (json_object *all = count ? report_list (row, "conditions") : NULL; count--; decision++)
        report_decision (report_row (all), decision);
    }
}

static void
write_file (GString *text, const struct file_coverage *file, const void *)
{
  g_autoptr (json_object) report = json_object_new_object ();
  report_text (report, "file", file->name);
  report_totals (report, &file->totals);
  report_file_functions (report, file);
  report_lines (report_list (report, "lines"), file);
  g_string_append_c (text, '\n');
  g_string_append (text, report_compact_json (report));
}

/* Each file's tree is made and dropped in turn: one for all lines would take gigabytes.  */
void
write_coverage_json (GString *text, const struct coverage *coverage)
{
  g_autoptr (GPtrArray) pieces = write_pieces (coverage, write_file, NULL);
  g_autoptr (json_object) report = json_object_new_object ();
  report_text (report, "root", coverage->root);
  report_count (report, "adjusted_functions", coverage->adjusted);
  report_totals (report, &coverage->totals);
  json_object *files = report_list (report, "files");
  for (EACH (GString, piece, pieces))
    json_object_set_serializer (report_row (files), json_object_userdata_to_json_string, piece->str,
                                NULL);
  g_string_append (text, report_compact_json (report));
  g_string_append_c (text, '\n');
}
