/* SPDX-License-Identifier: GPL-3.0-or-later  */
#include "test-list.h"
#include "model/report.h"

const char *const test_list_formats[] = { "lines", "ctest", "gtest", NULL };

#define CTEST_SPECIALS "\\^$.[]|()?*+"

enum remark
{
  UNREACHED,
  UNLABELLED,
  WIDENED,
  REMARK_COUNT
};

static label_set *
all_found (const struct test_list *list)
{
  label_set *all = NULL;
  label_set_add (&all, list->more);
  for (EACH_ELEMENT (struct question, question, list->questions))
    label_set_add (&all, question->answer);
  return all;
}

static bool
has_unlabelled (label_set *set)
{
  size_t count;
  const uint32_t *members = label_set_members (set, &count);
  return count > 0 && members[0] == NO_LABEL;
}

static GPtrArray *
names_found (const struct test_list *list)
{
  g_autoptr (label_set) all = all_found (list);
  GPtrArray *names = g_ptr_array_new ();
  size_t count;
  const uint32_t *members = label_set_members (all, &count);
  for (size_t i = has_unlabelled (all); i < count; i++)
    g_ptr_array_add (names, list->labels->names->pdata[members[i]]);
  return names;
}

/* The googletest listener gives a suite's set-up the label "Suite.*", which stands for all its
 * tests.
 */
static void
print_for_ctest (const char *label)
{
  bool is_suite = g_str_has_suffix (label, ".*");
  for (const char *letter = label; letter < label + strlen (label) - is_suite; letter++)
    printf (strchr (CTEST_SPECIALS, *letter) ? "\\%c" : "%c", *letter);
  fputs (is_suite ? ".*" : "", stdout);
}

/* CTest compiles a pattern into at most 64 KiB, and otherwise runs no test, with success.  */
static bool
fits_ctest (const GPtrArray *names)
{
  const size_t per_name = 7, per_special = 8, most = 65000;
  size_t size = 0;
  for (EACH (char, name, names))
    {
      size += per_name + strlen (name);
      for (const char *rest = name; (rest = strpbrk (rest, CTEST_SPECIALS)); rest++)
        size += per_special;
    }
  return size <= most;
}

/* A filter has no escapes, so its separators become the wildcard for one letter.  */
static void
print_for_gtest (const char *label)
{
  g_autofree char *pattern = g_strdelimit (g_strdup (label), ":-", '?');
  fputs (pattern, stdout);
}

/* An empty pattern would run every test, so no tests give one that matches none.  */
bool
print_test_list (const struct test_list *list, enum test_list_format format, GError **error)
{
  g_autoptr (GPtrArray) names = names_found (list);
  if (format == LIST_CTEST && !fits_ctest (names))
    return set_error (error, "run all tests, or give the plain list to 'ctest --tests-from-file'",
                      "%u tests are too many for one pattern of CTest's", names->len);
  fputs (format == LIST_CTEST ? "^(" : format == LIST_GTEST && names->len == 0 ? "-*" : "", stdout);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *name = printable (names->pdata[i]);
      if (format == LIST_LINES)
        puts (name);
      else
        {
          fputs (i == 0 ? "" : format == LIST_CTEST ? "|" : ":", stdout);
          (format == LIST_CTEST ? print_for_ctest : print_for_gtest) (names->pdata[i]);
        }
    }
  fputs (format == LIST_CTEST ? ")$\n" : format == LIST_GTEST ? "\n" : "", stdout);
  return true;
}

static bool
deserves (const struct question *question, enum remark remark)
{
  const struct probe *probe = &question->probe;
  if (probe->shown.first == 0 || probe->shown.last < probe->shown.first)
    return false;
  if (probe->reach >= REACH_PROGRAMS)
    return remark == WIDENED;
  return remark == UNREACHED ? !question->answer
                             : remark == UNLABELLED && probe->reach == REACH_LINES
                                   && has_unlabelled (question->answer);
}

/* Neighbouring lines are joined.  */
static json_object *
list_places (const struct test_list *list, enum remark remark)
{
  json_object *places = json_object_new_array (), *row = NULL;
  const struct question *last = NULL;
  for (EACH_ELEMENT (struct question, question, list->questions))
    {
      const struct probe *probe = &question->probe;
      if (!deserves (question, remark))
        continue;
      if (!last || last->name != question->name || last->probe.shown_side != probe->shown_side
          || last->probe.shown.last + 1 != probe->shown.first)
        {
          row = report_row (places);
          report_text (row, "file", question->name);
          report_flag (row, "before_patch", probe->shown_side == OLD);
          report_count (row, "line", probe->shown.first);
        }
      report_count (row, "last_line", probe->shown.last);
      last = question;
    }
  return places;
}

void
explain_test_list (const struct test_list *list)
{
  static const char *const texts[REMARK_COUNT] = {
    [UNREACHED] = "no test reaches this",
    [UNLABELLED] = "runs without a label reach this, so it may affect tests that are not listed",
    [WIDENED] = "this can affect tests that do not run it, so all that could use it are listed"
  };
  fflush (stdout);
  for (enum remark remark = 0; remark < REMARK_COUNT; remark++)
    {
      g_autoptr (json_object) places = list_places (list, remark);
      for (size_t i = 0; i < json_object_array_length (places); i++)
        {
          json_object *row = json_object_array_get_idx (places, i);
          const char *first = report_get (row, "line"), *last = report_get (row, "last_line");
          bool is_range = !g_str_equal (first, last);
          note ("%s:%s%s%s%s: %s", report_get (row, "file"), first, is_range ? "-" : "",
                is_range ? last : "",
                json_object_get_boolean (json_object_object_get (row, "before_patch"))
                    ? " before the patch"
                    : "",
                texts[remark]);
        }
    }
  if (has_unlabelled (list->more))
    note ("runs without a label reach the function too");
}

void
print_test_list_json (const struct test_list *list)
{
  static const char *const keys[REMARK_COUNT] = { [UNREACHED] = "unreached",
                                                  [UNLABELLED] = "reached_without_label",
                                                  [WIDENED] = "widened" };
  g_autoptr (json_object) report = json_object_new_object ();
  g_autoptr (GPtrArray) names = names_found (list);
  json_object *tests = report_list (report, "tests");
  for (EACH (char, name, names))
    json_object_array_add (tests, report_string (name));
  for (enum remark remark = 0; remark < REMARK_COUNT; remark++)
    json_object_object_add (report, keys[remark], list_places (list, remark));
  print_json (report);
}
