# shellcheck shell=bash
# A reset clears every kind of counter, as libgcov's does.
. "$TEST_LIB/scenario.sh"

train () {
  cc -O2 -fprofile-generate -pthread "$SRC/reset-values.c" -o app
  run ./app
}
check_against_libgcov "two phases" train
