# shellcheck shell=bash
# Dumps, resets and failed execs mean the same with and without a side file.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"
build_steps

# gives CALLS STATUS LINE...
gives () {
  forget_runs
  steps "${@:2}"
  counted "$1"
  runs 1
}

for continuous in 1 0; do
  export COMPACTPROF_CONTINUOUS=$continuous name_suffix=" (continuous=$continuous)"
  for dump in dump gcov-exit; do
    check "$dump, then exit" gives 100 0 "work 100" $dump "thread 20"
    check "$dump, then a kill" gives 100 137 "work 100" $dump "thread 20" "raise 9"
  done
  check "dump twice" gives 120 0 "work 100" dump "thread 20" dump "work 3"
  check "dump, then reset" gives 103 0 "work 100" dump "thread 20" reset "work 3"
  check "reset alone" gives 3 0 "work 100" "thread 20" reset "work 3"
  check "dump, then a failed exec" gives 103 0 "work 100" dump "work 20" fail-exec "work 3"
  check "failed execs while threads start" gives 100003 0 "race 100" "work 3"
  # qemu-user ignores the limit.
  if is_native; then
    check "dump and reset without memory" gives 103 0 "work 100" "memory 0" dump "work 20" reset "work 3"
    check "reset without memory" gives 103 0 "work 100" dump "thread 20" "memory 0" reset "memory -1" "work 3"
  fi
done

export COMPACTPROF_CONTINUOUS=1 name_suffix=
check "a kill after failed execs among threads" gives 100003 137 "race 100" fail-exec "work 3" "raise 9"
