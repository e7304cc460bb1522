# shellcheck shell=bash
# Without memory for counters the program goes on, and any loss is reported.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native

exact_or_reported () {
  cc -O2 -fprofile-generate -ftest-coverage -pthread "$SRC/out-of-memory.c" -o app
  ./app
  "$CONVERT" prof.bin >messages 2>&1
  entry_counts step=60000 || contains messages 'memory'
}
check_modes "200 threads start counting" exact_or_reported
