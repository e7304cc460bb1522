# shellcheck shell=bash
# Counts that GCC accepts are left as libgcov has them, however control left a function.
. "$TEST_LIB/scenario.sh"
. "$SRC/judges.bash"

train () {
  "$@" -fprofile-generate -o app
  run ./app
  [ "$UPDATE" = libgcov ] || equal "$(convert_and_count_adjusted --dry-run)" 0
}
export IGNORE=ior UPDATE_MODES=${UPDATE_MODES:-thread}
for level in -O0 -O2; do
  check_against_libgcov "jumps, fork and exit at $level" train cc "$SRC/shapes.c" $level
done
check_against_libgcov "exceptions and thunks" train cxx "$SRC/shapes.cc" -O2
check_against_libgcov "-fnon-call-exceptions" train cxx "$SRC/shapes.cc" -O2 -fnon-call-exceptions
