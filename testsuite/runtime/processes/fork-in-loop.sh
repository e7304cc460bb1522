# shellcheck shell=bash
# A child that returns through its parent's frames leaves a profile that GCC accepts.
. "$TEST_LIB/scenario.sh"

train () {
  cc -O2 -fprofile-generate -ftest-coverage -c "$SRC/fork-in-loop.c"
  "$CC" -fprofile-generate fork-in-loop.o -o app
  run ./app
  convert
  stated_counts
  equal "$(gcda_field fork-in-loop.gcda runs)" 6
  silent "$CC" -O2 -fprofile-use -c "$SRC/fork-in-loop.c"
}
check_modes "five children" train
