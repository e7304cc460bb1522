/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "report.h"
#include "support/path-names.h"
#include "table.h"
#include <inttypes.h>
#include <math.h>

constexpr int BAR_WIDTH = 30;
#define LEFT_OUT "_left_out"
constexpr int MAX_WARNINGS = 20;
constexpr uint64_t NANOSECONDS = UINT64_C (1000000000);

json_object *
report_string (const char *text)
{
  if (!text)
    return NULL;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return json_object_new_string (valid);
}

void
report_text (json_object *object, const char *key, const char *text)
{
  json_object_object_add (object, key, report_string (text));
}

void
report_count (json_object *object, const char *key, uint64_t count)
{
  json_object_object_add (object, key, json_object_new_uint64 (count));
}

void
report_flag (json_object *object, const char *key, bool flag)
{
  json_object_object_add (object, key, json_object_new_boolean (flag));
}

void
report_share (json_object *object, const char *key, double part, double whole)
{
  double share = whole > 0 ? CLAMP (part / whole, 0, 1) : 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (text, sizeof text, "%.12g", share);
  json_object_object_add (object, key, json_object_new_double_s (share, text));
}

json_object *
report_list (json_object *object, const char *key)
{
  json_object *list = json_object_new_array ();
  json_object_object_add (object, key, list);
  return list;
}

json_object *
report_object (json_object *object, const char *key)
{
  json_object *inner = json_object_new_object ();
  json_object_object_add (object, key, inner);
  return inner;
}

void
report_limit (json_object *object, const char *key, size_t limit)
{
  json_object *list = json_object_object_get (object, key);
  size_t count = json_object_array_length (list);
  if (count <= limit)
    return;
  g_autofree char *left_out = g_strconcat (key, LEFT_OUT, NULL);
  json_object_array_del_idx (list, limit, count - limit);
  report_count (object, left_out, count - limit);
}

json_object *
report_row (json_object *list)
{
  json_object *row = json_object_new_object ();
  json_object_array_add (list, row);
  return row;
}

static void
report_time (json_object *object, const char *key, uint64_t nanoseconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (nanoseconds / NANOSECONDS);
  g_autofree char *text = nanoseconds ? g_date_time_format_iso8601 (time) : NULL;
  report_text (object, key, text);
}

void
report_runs (json_object *object, struct run_summary summary)
{
  report_count (object, "runs", summary.runs);
  report_time (object, "oldest", summary.oldest);
  report_time (object, "newest", summary.newest);
}

void
report_sources (json_object *object)
{
  report_count (object, "profiles", sources.profiles);
  report_count (object, "running", sources.running);
  report_count (object, "killed", sources.killed);
}

char *
describe_runs (struct run_summary summary)
{
  static const struct
  {
    const char *name;
    int64_t seconds;
  } units[] = { { "day", 86400 }, { "hour", 3600 }, { "minute", 60 }, { "second", 1 } }, *unit;
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%" PRIu64 " run%s", summary.runs, plural (summary.runs));
  if (summary.binaries > 1)
    g_string_append_printf (text, " of %zu binaries", summary.binaries);
  int64_t age
      = MAX (g_get_real_time () / G_USEC_PER_SEC - (int64_t)(summary.oldest / NANOSECONDS), 0);
  for (unit = units; unit->seconds > 1 && age < 2 * unit->seconds;)
    unit++;
  age /= unit->seconds;
  if (summary.oldest)
    g_string_append_printf (text, ", the oldest %" PRId64 " %s%s ago", age, unit->name,
                            plural (age));
  if (sources.running)
    g_string_append_printf (text, ", %zu still running", sources.running);
  if (sources.killed)
    g_string_append_printf (text, ", %zu killed", sources.killed);
  return g_string_free (text, false);
}

char *
describe_adjusted (size_t functions)
{
  if (functions == 0)
    return g_strdup ("");
  return g_strdup_printf ("; adjusted %zu function%s with inconsistent counts", functions,
                          plural (functions));
}

const char *
report_get (json_object *object, const char *key)
{
  return json_object_get_string (json_object_object_get (object, key));
}

const char *
report_json (json_object *report)
{
  return json_object_to_json_string_ext (report, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED
                                                     | JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *
report_compact_json (json_object *report)
{
  return json_object_to_json_string_ext (report, JSON_C_TO_STRING_NOSLASHESCAPE);
}

bool
may_warn_of_row (json_object *list)
{
  if (json_object_array_length (list) == MAX_WARNINGS + 1)
    note ("there are more such units; '--json' lists them all");
  return json_object_array_length (list) <= MAX_WARNINGS;
}

void
print_json (json_object *report)
{
  puts (report_json (report));
}

void
print_heading (const char *text)
{
  g_autofree char *whole = printable (text),
                  *safe = shorten (whole, terminal_width (), COLUMN_TEXT);
  printf (use_colour (stdout) ? "\n\033[1m%s\033[m\n" : "\n%s\n", safe);
}

char *
describe_place (json_object *row)
{
  const char *file = report_get (row, "file");
  g_autofree char *path = short_path (file ?: report_get (row, "unit") ?: "-");
  return file ? g_strdup_printf ("%s:%s", path, report_get (row, "line")) : g_steal_pointer (&path);
}

static bool
is_path (const char *column)
{
  return g_strv_contains ((const char *const[]){ "place", "unit", "module", NULL }, column);
}

static char *
path_text (json_object *row, const char *column)
{
  if (g_str_equal (column, "place"))
    return describe_place (row);
  g_autofree char *path = short_path (report_get (row, column));
  bool is_bare_program = g_str_equal (column, "module") && *path && !strchr (path, '/');
  return g_strconcat (is_bare_program ? "./" : "", path, NULL);
}

static char *
cell_text (json_object *row, const char *column)
{
  json_object *value = json_object_object_get (row, column + (*column == '#'));
  if (*column == '#')
    return g_strnfill (ceil (json_object_get_double (value) * BAR_WIDTH), '#');
  if (json_object_is_type (value, json_type_double))
    return g_strdup_printf ("%.2f%%", 100 * json_object_get_double (value));
  g_autofree char *path = is_path (column) ? path_text (row, column) : NULL;
  const char *text = path ?: json_object_get_string (value);
  return printable (text && *text ? text : "-");
}

static void
add_column (struct table *table, const char *column, json_object *first_row)
{
  json_object *sample = json_object_object_get (first_row, column);
  bool is_number = json_object_is_type (sample, json_type_int)
                   || json_object_is_type (sample, json_type_double);
  g_autofree char *title = g_strdelimit (g_strdup (*column == '#' ? "" : column), "_", ' ');
  table_add_column (table, title,
                    is_number          ? COLUMN_NUMBER
                    : is_path (column) ? COLUMN_PATH
                                       : COLUMN_TEXT);
}

void
print_table (json_object *report, const char *key, const char *heading, const char *columns)
{
  json_object *rows = json_object_object_get (report, key);
  size_t count = rows ? json_object_array_length (rows) : 0;
  if (count == 0)
    return;
  if (heading)
    print_heading (heading);

  g_auto (GStrv) names = g_strsplit (columns, " ", -1);
  g_autoptr (table_t) table = table_new ();
  for (char **column = names; *column; column++)
    add_column (table, *column, json_object_array_get_idx (rows, 0));
  for (size_t i = 0; i < count; i++)
    for (char **column = names; *column; column++)
      table_add_cell (table, cell_text (json_object_array_get_idx (rows, i), *column));
  g_autoptr (GString) text = g_string_new (NULL);
  table_write (table, text, terminal_width ());
  fputs (text->str, stdout);
  g_autofree char *left_out = g_strconcat (key, LEFT_OUT, NULL);
  if (report_get (report, left_out))
    printf ("  and %s more; '--top 0' lists all\n", report_get (report, left_out));
}
