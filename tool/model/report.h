/* Reports.  A command builds one JSON tree; --json prints it, and otherwise the command prints
   tables from it.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

#include "model.h"
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)

/* A null TEXT gives null.  Bytes that are not UTF-8 become U+FFFD.  */
json_object *report_string (const char *text);

void report_text (json_object *object, const char *key, const char *text);
void report_count (json_object *object, const char *key, uint64_t count);
void report_flag (json_object *object, const char *key, bool flag);
void report_share (json_object *object, const char *key, double part, double whole);
json_object *report_list (json_object *object, const char *key);
json_object *report_object (json_object *object, const char *key);

/* Cut the list under KEY down to LIMIT rows, and add KEY_left_out if that drops any.  */
void report_limit (json_object *object, const char *key, size_t limit);

/* Append an empty object to LIST.  */
json_object *report_row (json_object *list);

/* Adds "runs", and the times "oldest" and "newest".  */
void report_runs (json_object *object, struct run_summary);

/* Adds "profiles", "running" and "killed".  */
void report_sources (json_object *object);

/* New strings: "3 runs, the oldest 2 hours ago", and "" or "; adjusted ...".  */
char *describe_runs (struct run_summary);
char *describe_adjusted (size_t functions);

/* These strings belong to their object.  */
const char *report_get (json_object *object, const char *key);
const char *report_json (json_object *report);
const char *report_compact_json (json_object *report);

/* Whether the last row of LIST is worth a warning: they stop, with a note, after a screenful.  */
bool may_warn_of_row (json_object *list);

void print_json (json_object *report);
void print_heading (const char *text);

/* A new string: the short FILE:LINE of a function's row, or else its unit.  */
char *describe_place (json_object *row);

/* Print the list under KEY, unless it is empty.  COLUMNS are the rows' keys, separated by spaces.
   Shares appear as percentages, or as bars where the key starts with '#'.  The key "place"
   stands for describe_place.  */
void print_table (json_object *report, const char *key, const char *heading, const char *columns);

#endif
