# shellcheck shell=bash
# GCC warns of missing counts just when repair leaves a function no entry, and more calls than runs.
. "$TEST_LIB/scenario.sh"
. "$SRC/judges.bash"

cc -O2 -fprofile-generate -ftest-coverage -c "$SRC/endless.c"
"$CC" -fprofile-generate -pthread endless.o -o app

# misses NAMES THREADS...: after a run with each number of threads, GCC names these functions.
misses () {
  local threads
  forget_runs
  for threads in "${@:2}"; do run ./app "$threads"; done
  convert
  entry_counts spin=0
  accepted_but_for_unentered "$CC" -O2 "$SRC/endless.c"
  equal "$(cat missed)" "$1"
}
check "as many calls as runs" misses "" 1 1
check "more calls than runs" misses spin 1 2
