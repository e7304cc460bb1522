# shellcheck shell=bash
# However a process forks, parent and child each count their own work once.
. "$TEST_LIB/scenario.sh"

# forks VARIANT RUNS COUNTS
forks () {
  enters "$3" run_to_the_last_child "$1"
  equal "$(gcda_field forks.gcda runs)" "$2"
}
run_to_the_last_child () { run ./forks "$1" | cat; }

checks () {
  local way ways=(plain by_pointer in_other_code in_libc)
  # Only MADV_WIPEONFORK tells of these, and qemu-user ignores it.
  if is_native; then ways+=(without_handlers system_call); fi
  cc "$@" -pthread "$SRC/forks.c" -o forks
  for way in "${ways[@]}"; do
    check "$*: $way" forks "$way" 2 "before=100 in_child=20 after=3"
  done
  check "$*: a dump ends the parent's run only" forks after_a_dump 2 "before=7 in_child=20 after=0"
  check "$*: five generations" forks generations 6 "before=100 in_child=20 after=5"
  check "$*: fork handlers" forks with_fork_handlers 2 "before=101 in_child=21 after=4"
  check "$*: daemon" forks as_daemon 2 "before=100 in_child=20"
  check "$*: during dumps" forks during_dumps 31 "before=3000 in_child=600 after=90"
  # qemu-user cannot start threads in the child of a threaded process.
  if is_native; then
    check "$*: among threads" forks among_threads 2 "before=2000 in_child=20 after=3"
  fi
}
in_each_mode checks -O2 -fprofile-generate -ftest-coverage
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks -O0 --coverage -std=c11 -static
