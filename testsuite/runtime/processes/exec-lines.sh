# shellcheck shell=bash
# The lines after an exec count only the times that it failed.  libgcov's counts are wrong here.
. "$TEST_LIB/scenario.sh"

train () {
  cc --coverage -fchecking=2 "$@" "$SRC/exec-lines.c" -o app
  run ./app
}
for flags in -O0 -O2 "-O0 -std=c11"; do
  # shellcheck disable=SC2086
  check_counts "$flags" train $flags
done
