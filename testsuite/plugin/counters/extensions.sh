# shellcheck shell=bash
# GNU C's attributes and jumps, and options that move code, leave the counts as libgcov's.
. "$TEST_LIB/scenario.sh"

train () {
  cc -fprofile-generate -fchecking=2 "$@" "$SRC/extensions.c" -o app
  run ./app
}
check_against_libgcov -O0 train -O0
check_against_libgcov "-O2 -fexceptions" train -O2 -fexceptions -fno-PIE -no-pie
check_against_libgcov "-O3 -flto" train -O3 -flto -falign-functions=64:20 -ffunction-sections
