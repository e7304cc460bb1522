# shellcheck shell=bash
# Counts survive exec, whether it succeeds, fails or follows a vfork.
. "$TEST_LIB/scenario.sh"

# execs VARIANT STATUS RUNS COUNTS
execs () {
  enters "$4" exits_with "$2" run ./execs "$1"
  equal "$(gcda_field execs.gcda runs)" "$3"
}

checks () {
  local way ways=(execl execlp execle execv execvp execve execvpe pointer)
  cc "$@" --coverage -pthread "$SRC/execs.c" -o execs
  check "$*: after three failures" execs after_failures 7 1 "before=100 after=3"
  check "$*: into itself" execs itself 7 2 "before=200"
  check "$*: posix_spawn, system and popen" execs spawns 0 1 "before=100 after=40"
  # qemu-user lacks execveat, and makes a fork of a vfork.
  if is_native; then
    ways+=(fexecve execveat)
    check "$*: vfork" execs vfork_exec 0 1 "before=100 in_child=4 after=40"
    check "$*: vfork, failure, _exit" execs vfork_failure 0 1 "before=100 in_child=4 after=40"
    check "$*: vfork on threads" execs vfork_on_threads 0 1 "before=100 in_child=12 after=120"
  fi
  for way in "${ways[@]}"; do check "$*: $way" execs "by_$way" 7 1 "before=100"; done
}
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks -O2
UPDATE_MODES=${UPDATE_MODES:-atomic} in_each_mode checks -O0 -fno-builtin
UPDATE_MODES=thread in_each_mode checks -O2 -fplugin-arg-compactprof-fibers=no
