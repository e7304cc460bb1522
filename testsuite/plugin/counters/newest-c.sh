# shellcheck shell=bash
# Wide integers, assumptions and named loops count as with libgcov.
. "$TEST_LIB/scenario.sh"

require "GCC 15" gcc_at_least 15

train () {
  cc -std=gnu2y -fprofile-generate -fchecking=2 "$@" "$SRC/newest.c" -o app
  run ./app
}
for flags in -O0 -O2 -O3 "-O2 -flto"; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train $flags
done
