# shellcheck shell=bash
# A loop that a signal handler of its own unit ends keeps the iterations it had made.
. "$TEST_LIB/scenario.sh"

trapped () {
  forget_runs
  run ./app "trap_$1"
  convert
  stated_counts --tag "$1"
}

timed_out () {
  local line iterations
  forget_runs
  iterations=$(run ./app timer_exits)
  convert
  line=$(grep -n '/\* spin \*/' "$SRC/interrupted.c" | cut -d: -f1)
  stated_counts "interrupted.c:$line=$((iterations - 1))..$((iterations + 2))"
}

checks () {
  cc "$1" --coverage "$SRC/interrupted.c" -o app
  check "$1: a trap whose handler exits" trapped exits
  check "$1: a trap whose handler jumps out" trapped jumps
  check "$1: a timer whose handler exits" timed_out
}
in_each_mode checks -O0
in_each_mode checks -O2
