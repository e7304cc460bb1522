# shellcheck shell=bash
# However a process ends itself, it keeps its status and its counts, as one run.
. "$TEST_LIB/scenario.sh"

# ends VARIANT STATUS COUNTS
ends () {
  enters "main=1 $3" exits_with "$2" run ./endings "$1"
  equal "$(gcda_field endings.gcda runs)" 1
}

checks () {
  local way orderly="in_atexit=1 in_destructor=1" abrupt="in_atexit=0 in_destructor=0"
  cc "$@" --coverage -pthread "$SRC/endings.c" -o endings
  for way in by_exit by_errx; do check "$*: $way" ends $way 3 "before=100 $orderly"; done
  for way in by__exit by__Exit by_pointer exit_inside_exit on_another_thread; do
    check "$*: $way" ends $way 3 "before=100 $abrupt"
  done
  for way in by_abort by_assert by_assert_perror; do
    check "$*: $way" ends $way 134 "before=100 $abrupt"
  done
  check "$*: by_quick_exit" ends by_quick_exit 3 "before=100 in_quick_exit=1 $abrupt"
  check "$*: last_thread_ends" ends last_thread_ends 0 "before=101 $orderly"
  check "$*: abort_is_caught" ends abort_is_caught 0 "before=101 in_handler=1 $orderly"
  check "$*: crash_is_caught" ends crash_is_caught 11 "before=100 in_handler=1 $abrupt"
}
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks -O2 -flto
UPDATE_MODES=${UPDATE_MODES:-atomic} in_each_mode checks -O0 -std=c11 -static
