/* Include this in any source of a googletest program, and each test's counts get its name as their
   label.  A suite's set-up and tear-down get "Suite.*".  SPDX-License-Identifier: MIT-0  */
#ifndef COMPACTPROF_GTEST_H
#define COMPACTPROF_GTEST_H

#include "compactprof.h"
#include <gtest/gtest.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The listener is no part of what the tests cover.  */
#define COMPACTPROF_UNCOUNTED __attribute__ ((__no_profile_instrument_function__))

namespace compactprof
{
class gtest_listener : public ::testing::EmptyTestEventListener
{
public:
  COMPACTPROF_UNCOUNTED static bool install ()
  {
    static bool is_installed;
    if (!is_installed)
      ::testing::UnitTest::GetInstance ()->listeners ().Append (new gtest_listener);
    return is_installed = true;
  }

private:
  char *outer_label = nullptr;
  bool is_idle = false;
  int tests_left = 0;

  /* A runner that starts one process for each test has given it a name already.  */
  COMPACTPROF_UNCOUNTED void OnTestProgramStart (const ::testing::UnitTest &program) override
  {
    const char *label = getenv ("COMPACTPROF_LABEL");
    outer_label = label ? strdup (label) : nullptr;
    is_idle = label && *label && program.test_to_run_count () == 1;
  }

  COMPACTPROF_UNCOUNTED void OnTestProgramEnd (const ::testing::UnitTest &) override
  {
    free (outer_label);
    outer_label = nullptr;
  }

  COMPACTPROF_UNCOUNTED void OnTestSuiteStart (const ::testing::TestSuite &suite) override
  {
    tests_left = suite.test_to_run_count ();
    enter (suite.name (), "*");
  }

  COMPACTPROF_UNCOUNTED void OnTestStart (const ::testing::TestInfo &test) override
  {
    enter (test.test_suite_name (), test.name ());
  }

  COMPACTPROF_UNCOUNTED void OnTestEnd (const ::testing::TestInfo &test) override
  {
    if (--tests_left == 0)
      enter (test.test_suite_name (), "*");
  }

  COMPACTPROF_UNCOUNTED void OnTestSuiteEnd (const ::testing::TestSuite &) override
  {
    if (is_idle)
      return;
    if (outer_label)
      setenv ("COMPACTPROF_LABEL", outer_label, 1);
    else
      unsetenv ("COMPACTPROF_LABEL");
    compactprof_label (nullptr);
  }

  /* The variable passes the label on to death tests, and to programs that a test starts.  */
  COMPACTPROF_UNCOUNTED void enter (const char *suite, const char *test) const
  {
    size_t size = strlen (suite) + strlen (test) + sizeof ".";
    char *label = is_idle ? nullptr : static_cast<char *> (malloc (size));
    if (!label)
      return;
    snprintf (label, size, "%s.%s", suite, test);
    compactprof_label (label);
    setenv ("COMPACTPROF_LABEL", label, 1);
    free (label);
  }
};

__attribute__ ((__unused__)) static const bool has_gtest_listener = gtest_listener::install ();
}

#undef COMPACTPROF_UNCOUNTED
#endif
