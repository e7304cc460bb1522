# shellcheck shell=bash
# Profiling shows in no register, descriptor, signal setting, variable or errno.
. "$TEST_LIB/scenario.sh"

"$CC" -O2 -DPLAIN -pthread "$SRC/observe.c" -lm -o plain
plain=$PWD/plain

same_as_plain () {
  cc "$@" -fprofile-generate -pthread "$SRC/observe.c" -lm -o app
  exits_with 42 run "$plain" >want 2>&1
  exits_with 42 run ./app >got 2>&1
  diff want got
  test -s prof.bin
}
check_modes -O0 same_as_plain -O0
check_modes -O2 same_as_plain -O2
check_modes "-O2 -fPIC" same_as_plain -O2 -fPIC
