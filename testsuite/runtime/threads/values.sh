# shellcheck shell=bash
# Value profiles from racing threads equal those of libgcov's atomic mode.
. "$TEST_LIB/scenario.sh"

train () {
  cc -O2 -fprofile-generate -fprofile-update=atomic -pthread "$SRC/values.c" -o app
  run ./app
}
check_against_libgcov "four threads" train
