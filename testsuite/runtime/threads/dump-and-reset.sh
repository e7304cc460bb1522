# shellcheck shell=bash
# A dump writes what came since the last and a reset drops it, on all threads, within one run.
. "$TEST_LIB/scenario.sh"

# gives VARIANT STATUS SUM_MAX COUNTS
gives () {
  enters "$4" exits_with "$2" run ./dump-and-reset "$1"
  equal "$(gcda_field dump-and-reset.gcda runs) $(gcda_field dump-and-reset.gcda sum_max)" "1 $3"
}

checks () {
  cc -O2 -fprofile-generate -ftest-coverage -pthread "$SRC/dump-and-reset.c" -o dump-and-reset
  check "dump twice" gives dump_twice 0 15 "early=15 late=7"
  check "dump, then exit: as with libgcov, the rest is dropped" \
    gives dump_then_exit 0 10 "early=10 late=0"
  check "dump, then die" gives dump_then_die 137 10 "early=10 late=0"
  check "reset" gives reset 0 7 "early=0 late=7"
  check "dump, then reset" gives dump_then_reset 0 10 "early=10 late=7"
  check "reset another thread" gives reset_other_thread 0 7 "early=0 late=7"
  check "dump another thread" gives dump_other_thread 137 110 "early=110 late=0"
  check "dump while others count and dump" gives dump_while_busy 0 4000000 "early=4000000"
}
in_each_mode checks
