# shellcheck shell=bash
# A count keeps all 64 bits, and sum_max saturates.
. "$TEST_LIB/scenario.sh"

require "a native compiler, for speed" is_native

saturates () {
  cc -O2 --coverage "$SRC/past-32-bits.c" -o past-32-bits
  run ./past-32-bits
  convert
  stated_counts
  equal "$(gcda_field past-32-bits.gcda sum_max)" 4294967295
}
check_modes "2^32 + 5 iterations" saturates
