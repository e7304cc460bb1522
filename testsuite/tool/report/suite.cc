#include <compactprof-gtest.h>

static int
sign (int number)
{
  if (number < 0)
    return -1;
  return number > 0;
}

static int
set_up ()
{
  return 1;
}

static void
give_up ()
{
  exit (3);
}

TEST (Sign, Negative) { EXPECT_EQ (sign (-5) + sign (-6), -2); }

TEST (Sign, Positive) { EXPECT_EQ (sign (5), 1); }

struct Prepared : testing::TestWithParam<int>
{
  static void SetUpTestSuite () { set_up (); }
};

TEST_P (Prepared, Small) { EXPECT_LE (sign (GetParam ()), 0); }

INSTANTIATE_TEST_SUITE_P (Values, Prepared, testing::Values (0, -7));

TEST (Ending, Dies)
{
  testing::FLAGS_gtest_death_test_style = "threadsafe";
  EXPECT_EXIT (give_up (), testing::ExitedWithCode (3), "");
}
