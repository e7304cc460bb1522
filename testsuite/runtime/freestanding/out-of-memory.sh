# shellcheck shell=bash
# Without memory for counters the program goes on, its counts are written, and the risk is reported.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native

counts_without_memory () {
  cc -O2 -fprofile-generate -ftest-coverage -pthread "$SRC/out-of-memory.c" -o app
  ./app
  "$CONVERT" prof.bin >messages 2>&1
  entry_counts step=60000
  equal "$(gcda_field app-out-of-memory.gcda top-value | cut -d' ' -f1 | tr -d -)" 60000
  [ "$UPDATE" = atomic ] || contains messages 'memory'
}
for continuous in 1 0; do
  COMPACTPROF_CONTINUOUS=$continuous \
    check_modes "200 threads start counting, continuous=$continuous" counts_without_memory
done
