# shellcheck shell=bash
# Every counter kind in C equals libgcov's, over two runs, for each way to optimise and link.
. "$TEST_LIB/scenario.sh"

train () {
  cc "$@" "$SRC/kinds.c" "$SRC/targets.c" "$SRC/idle.c" -o app
  run ./app 40
  run ./app 123
}
for flags in -O0 -O1 "-O2 -fno-inline" "-O2 -fPIE -pie" "-O3 -fno-PIE -no-pie" "-Os -fPIC" \
  "-O2 -static" "-O3 -flto" "-O2 -flto -flto-partition=1to1"; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train -fprofile-generate -fchecking=2 $flags
done
check_against_libgcov "--coverage -Og" train --coverage -Og -g
check_against_libgcov "-fprofile-update=atomic" train -O2 -fprofile-generate -fprofile-update=atomic
