/* The tests that a search has found.  SPDX-License-Identifier: GPL-3.0-or-later  */
#ifndef TOOL_TEST_LIST_H
#define TOOL_TEST_LIST_H

#include "coverage/reach.h"

struct test_list
{
  const GArray *questions; /* With their answers.  */
  label_set *more;
  const struct labels *labels;
};

enum test_list_format
{
  LIST_LINES,
  LIST_CTEST,
  LIST_GTEST
};

extern const char *const test_list_formats[];

/* It is an error if CTest could not take the pattern.  */
bool print_test_list (const struct test_list *, enum test_list_format, GError **);

/* Say on standard error which lines no test reaches, and which changes select tests from afar.  */
void explain_test_list (const struct test_list *);

/* All of both.  */
void print_test_list_json (const struct test_list *);

#endif
