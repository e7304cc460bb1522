# shellcheck shell=bash
# The suite's own judges accept what is right and reject what is wrong.
. "$TEST_LIB/scenario.sh"

"$CC" -O2 -fprofile-generate -ftest-coverage "$SRC/repeat.c" -o repeat
train () {
  local times
  rm -f repeat.gcda
  for times in "${@:2}"; do run ./repeat "$times"; done
  mkdir "$1"
  cp repeat.gcda "$1"
}
train first 3 4
train longer 3 5
train other-values 2 5
train reversed 4 3
mkdir empty

check "the order of pairs is free" same_gcda first reversed
check "other arcs differ" fails same_gcda --ignore top-value --ignore sum_max first longer
check "other values differ" fails same_gcda first other-values
check "a kind can be ignored" same_gcda --ignore top-value first other-values
check "a missing file differs" fails same_gcda first empty
check "two empty trees prove nothing" fails same_gcda empty empty
check "stated counts hold" stated_counts
check "entry counts hold" entry_counts main=2 divide=7
check "a wrong line count is caught" fails stated_counts repeat.c:9=8
check "a wrong entry count is caught" fails entry_counts divide=8
check "stating nothing is caught" fails stated_counts --tag absent

# train_calls DIRECTORY LETTERS: call the functions of order.c that the letters name.
"$CC" -O2 -fprofile-generate "$SRC/order.c" -o order
train_calls () { run ./order "$2"; mkdir "$1"; mv order.gcda "$1"; }
train_calls ab ab
train_calls ba ba
train_calls aa aa
only_first_runs=(--ignore arcs --ignore sum_max)
check "the order of first runs is free" same_gcda ab ba
check "unless it is asked for" fails same_gcda --order ab ba
check "a function that never ran differs" fails same_gcda "${only_first_runs[@]}" ab aa
check "by its first run" same_gcda "${only_first_runs[@]}" --ignore first-run ab aa

fail_midway () { false; true; }
export -f fail_midway
# shellcheck disable=SC2016
check "a check stops at its first failure" equal \
  "$(bash -c '. "$TEST_LIB/scenario.sh"; check x fail_midway' 2>/dev/null)" "FAIL: x"
