/* The page is html/page.html with its style, data and script put in.  Each source file is a block
   of its own, deflated and in base 64, which the script unpacks when the file is opened: a line of
   JSON: functions, conditions, and the sets of labels for each line with code: its number, count
   and set of labels, and then its branches' counts an empty line, and the source as it is
   SPDX-License-Identifier: GPL-3.0-or-later  */
#include "html.h"
#include "coverage-json.h"
#include "pieces.h"
#include <zlib.h>

static const char html_page[] = {
#embed "html/page.html" suffix(, 0)
};
static const char html_style[] = {
#embed "html/style.css" suffix(, 0)
};
static const char html_script[] = {
#embed "html/script.js" suffix(, 0)
};

/* As pairs of a first number and a count, since tests that run the same code tend to be neighbours.
 */
static json_object *
report_label_set (label_set *set)
{
  json_object *ranges = json_object_new_array ();
  size_t count;
  const uint32_t *members = label_set_members (set, &count);
  for (size_t first = 0, end; first < count; first = end)
    {
      for (end = first + 1; end < count && members[end] == members[end - 1] + 1;)
        end++;
      json_object_array_add (ranges, json_object_new_int64 (members[first]));
      json_object_array_add (ranges, json_object_new_int64 (end - first));
    }
  return ranges;
}

/* SETS gets each distinct set of labels, after the empty one.  */
static void
append_lines (GString *text, const struct file_coverage *file, json_object *sets)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  json_object_array_add (sets, report_label_set (NULL));
  guint next_branch = 0, number = 0;
  label_set *last = NULL;
  for (EACH_ELEMENT (struct line_record, line, file->lines))
    {
      if (line->labels && line->labels != last
          && !(number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, last = line->labels))))
        {
          number = json_object_array_length (sets);
          g_hash_table_insert (numbers, line->labels, GUINT_TO_POINTER (number));
          json_object_array_add (sets, report_label_set (line->labels));
        }
      append_number (text, "\n", line->line);
      append_number (text, " ", line->count);
      append_number (text, " ", line->labels ? number : 0);
      size_t count;
      const struct branch_record *branch
          = take_records_of_line (file->branches, &next_branch, line->line, &count);
      for (; count--; branch++)
        append_number (text, branch->is_exception ? " e" : " ", branch->count);
    }
}

static void
append_packed (GString *html, const GString *block)
{
  uLongf size = compressBound (block->len);
  g_autofree unsigned char *packed = g_malloc (size);
  if (compress2 (packed, &size, (const Bytef *)block->str, block->len, Z_BEST_SPEED) != Z_OK)
    g_error ("out of memory");
  g_autofree char *encoded = g_base64_encode (packed, size);
  g_string_append (html, encoded);
}

static void
write_file (GString *html, const struct file_coverage *file, const void *)
{
  g_autoptr (json_object) details = json_object_new_object ();
  report_file_functions (details, file);
  json_object *decisions = report_list (details, "decisions");
  for (EACH_ELEMENT (struct decision_record, decision, file->decisions))
    {
      json_object *row = report_row (decisions);
      report_count (row, "line", decision->line);
      report_decision (row, decision);
    }
  g_autoptr (GString) block = g_string_new (NULL);
  append_lines (block, file, report_list (details, "label_sets"));
  g_string_prepend (block, report_compact_json (details));
  g_string_append (block, "\n\n");
  if (file->text)
    g_string_append_len (block, g_bytes_get_data (file->text, NULL), g_bytes_get_size (file->text));

  g_string_append (html, "<script type=\"application/octet-stream\" class=\"file\">");
  append_packed (html, block);
  g_string_append (html, "</script>\n");
}

static void
append_index (GString *html, const struct coverage *coverage, json_object *index)
{
  report_text (index, "root", coverage->root);
  report_flag (index, "is_of_patch", coverage->is_of_patch);
  report_totals (index, &coverage->totals);
  json_object *labels = report_list (index, "labels"), *files = report_list (index, "files");
  for (EACH (char, label, coverage->labels->names))
    json_object_array_add (labels, report_string (label));
  for (EACH (struct file_coverage, file, coverage->files))
    {
      json_object *row = report_row (files);
      report_text (row, "name", file->name);
      report_text (row, "path", file->path);
      report_flag (row, "has_source", file->text != NULL);
      report_flag (row, "is_stale", file->is_stale);
      report_totals (row, &file->totals);
    }
  g_string_append (html, "<script type=\"application/json\" id=\"index\">");
  /* No text of the user's can then end the element.  */
  for (const char *letter = report_compact_json (index); *letter; letter++)
    if (*letter == '<')
      g_string_append (html, "\\u003c");
    else
      g_string_append_c (html, *letter);
  g_string_append (html, "</script>\n");
}

/* Copy the page from *REST up to the comment PLACE, and go on after that.  */
static void
copy_page_until (GString *html, const char **rest, const char *place)
{
  const char *found = strstr (*rest, place);
  g_string_append_len (html, *rest, found - *rest);
  *rest = found + strlen (place);
}

void
write_html (GString *html, const struct coverage *coverage, json_object *summary)
{
  const char *rest = html_page;
  copy_page_until (html, &rest, "<!-- style -->");
  g_string_append_printf (html, "<style>\n%s</style>", html_style);
  copy_page_until (html, &rest, "<!-- data and script -->");
  append_index (html, coverage, summary);
  append_pieces (html, coverage, write_file, NULL);
  g_string_append_printf (html, "<script type=\"module\">\n%s</script>%s", html_script, rest);
}
