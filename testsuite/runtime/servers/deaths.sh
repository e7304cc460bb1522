# shellcheck shell=bash
# Every count and value outlives the process, and is counted once.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

# dies_by SIGNAL LINE
dies_by () {
  forget_runs
  steps $((128 + $(kill -l "$1"))) "work 100" "thread 20" "child 3" "$2"
  counted 123
  runs 2
}

exits () {
  forget_runs
  steps 0 "work 100" "thread 20" exit
  no_side_file
  counted 120
  runs 1
}

dumps_first () {
  forget_runs
  steps 137 "work 100" dump "thread 20" dump "work 3" "raise 9"
  counted 120
  runs 1
  forget_runs
  steps 137 "work 100" dump "thread 20" reset "work 3" "raise 9"
  counted 103
  runs 1
}

resets_first () {
  forget_runs
  steps 137 "work 100" "thread 50" reset "work 3" "raise 9"
  counted 3
}

among_other_runs () {
  forget_runs
  steps 137 "work 100" "raise 9"
  counted 100
  steps 0 "work 20"
  COMPACTPROF_CONTINUOUS=0 steps 0 "work 3"
  steps 137 "work 4000" "raise 9"
  counted 4123
  counted 4123
  runs 4
}

as_daemon () {
  forget_runs
  steps 0 "work 100" daemon "thread 20" "raise 9"
  counted 120
  runs 2
}

in_library () {
  "$CXX" -fprofile-generate -pthread -shared steps.o hidden.o -o libsteps.so
  "$CXX" -L. -lsteps -Wl,-rpath,"$PWD" -o steps
  dies_by KILL "raise 9"
}

moved_without_binary () {
  forget_runs
  steps 137 "work 100" "child 20" "raise 9"
  rm -rf steps steps.o elsewhere
  mkdir elsewhere
  mv prof.bin* elsewhere
  convert elsewhere
  entry_counts step=120
  "$COMPACTPROF" merge -q elsewhere/prof.bin -o prof.bin
  counted 120
}

deaths () {
  build_steps
  for signal in KILL TERM; do
    check "SIG$signal" dies_by $signal "raise $(kill -l $signal)"
  done
  check "a bad pointer" dies_by SEGV crash
  check "a stack overflow" dies_by SEGV overflow
  check "std::terminate" dies_by ABRT throw
  check "a kill after exec" dies_by KILL exec
  check "a killed daemon" as_daemon
  check "a normal exit" exits
  check "a kill after dumps" dumps_first
  check "a kill after a reset" resets_first
  check "kills among other runs" among_other_runs
  check "in a shared library" in_library
  check "moved and merged, with no binary" moved_without_binary
}
in_each_mode deaths
