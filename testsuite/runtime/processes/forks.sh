# shellcheck shell=bash
# However a process forks, parent and child each count their own work once.
. "$TEST_LIB/scenario.sh"

# forks VARIANT RUNS COUNTS
forks () {
  enters "$3" run_to_the_last_child "$1"
  equal "$(gcda_field forks.gcda runs)" "$2"
}
run_to_the_last_child () { run ./forks "$1" | cat; }

# in_frame VARIANT RUNS COUNTS TAG
in_frame () {
  forks "${@:1:3}"
  stated_counts --tag "$4"
}

checks () {
  local way ways=(plain by_pointer in_other_code in_libc)
  # Only MADV_WIPEONFORK tells of these, and qemu-user ignores it.
  if is_native; then ways+=(without_handlers system_call); fi
  cc "$@" -pthread -c "$SRC/forks.c"
  if [[ $* == *-fPIC* ]]; then
    cc "$@" -pthread -shared forks.o -o libforks.so
    "$CC" ./libforks.so -o forks
  else
    cc "$@" -pthread forks.o -o forks
  fi
  for way in "${ways[@]}"; do
    check "$*: $way" forks "$way" 2 "before=100 in_child=20 after=3"
  done
  check "$*: a dump ends the parent's run only" forks after_a_dump 2 "before=7 in_child=20 after=0"
  check "$*: five generations" forks generations 6 "before=100 in_child=20 after=5"
  check "$*: fork handlers" forks with_fork_handlers 2 "before=101 in_child=21 after=4"
  check "$*: daemon" forks as_daemon 2 "before=100 in_child=20"
  check "$*: daemon, from a second thread" forks thread_as_daemon 2 "before=100 in_child=20"
  check "$*: from a second thread" forks from_second_thread 4 "before=300 in_child=60 after=9"
  if [ "${COMPACTPROF_CONTINUOUS:-}" != 0 ]; then
    check "$*: killed generations" in_frame killed_generations 5 "before=4 in_child=4 after=4" killed
  fi
  # In the child of a threaded process, qemu-user cannot start threads, and may wait for ever on a
  # lock of its own that another thread held during a system call.
  if is_native; then
    check "$*: during dumps" forks during_dumps 31 "before=3000 in_child=600 after=90"
    check "$*: among threads" forks among_threads 2 "before=2000 in_child=20 after=3"
    check "$*: without handlers, from a second thread" \
      forks raw_from_second_thread 3 "before=200 in_child=40 after=6"
    # Until its first call such a child counts in its parent's memory, which only a side file shares.
    if [ "${COMPACTPROF_CONTINUOUS:-}" != 0 ]; then
      check "$*: unseen" in_frame unseen 2 "before=100 in_child=20 after=3" unseen
    else
      check "$*: unseen" forks unseen 2 "before=100 in_child=20 after=3"
    fi
  fi
}
in_each_mode checks -O2 -fprofile-generate -ftest-coverage
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks -O0 --coverage -std=c11 -static

# Such functions keep their counters' address across calls.
no_fibers=(-O2 -fprofile-generate -ftest-coverage -fplugin-arg-compactprof-fibers=no)
UPDATE_MODES=thread in_each_mode checks "${no_fibers[@]}" -fPIC
COMPACTPROF_CONTINUOUS=0 UPDATE_MODES=thread in_each_mode checks "${no_fibers[@]}"
