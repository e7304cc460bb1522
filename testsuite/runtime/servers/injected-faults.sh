# shellcheck shell=bash
# A process is killed at, or gets an error from, each system call of its start, a gathering, a fork
# and its flushes.  Every call of step is counted once.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

require "a native compiler" is_native
require "strace, and leave to trace" strace -o /dev/null -e inject=chdir:error=EIO true
build_steps

# Every STRIDE-th call is tried.
STRIDE=${STRIDE:-7}

# Each trial starts from a dead process's side file, one of whose flushes is in the profile.
steps 137 "work 300000" fail-exec "thread 50000" "raise 9"
tar -cf kept.tar prof.bin*

traced () {
  forget_runs
  tar -xf kept.tar
  head -c 8 /dev/zero >truth
  { strace -f -o trace "$@" ./steps < <(printf '%s\n' "${lines[@]}") || true; } 2>said | cat >/dev/null
}

# NAME:when=N for the runtime's calls.  strace numbers each process's calls on their own.
runtime_calls () {
  traced
  awk -F '[ (]+' '$2 ~ /^[a-z0-9_]+$/ { call = $2 ":when=" ++seen[$1, $2]; if (/prof\.bin/) begun = 1
    if (begun && !listed[call]++ && $2 !~ /exit_group|execve/) print call }' trace
}

# at_each_call FAULT CALLS LINE...
at_each_call () {
  local call lines=("${@:3}") tried=0
  for call in $(runtime_calls | grep -E "^($2):" | awk -v n="$STRIDE" '(NR + 1) % n == 0'); do
    traced -e "inject=$call:$1"
    mv truth truth.last
    steps 0 "tidy-child 0"
    convert --force prof.bin 2>warnings
    lacks warnings .
    no_side_file
    entry_counts "step=$((350000 + $(od -An -td8 truth.last)))" || complain "after $1 at $call"
    tried=$((tried + 1))
  done
  echo "$tried calls"
  ((tried > 0))
}

life=("work 1" dump reset "work 20" fail-exec "work 300" "thread 4000" fail-exec "work 50000")
family=("work 1" "tidy-child 20" "child 300" "tidy-child 7" "tidy-child 600000" "work 4000" daemon "work 50000")
file_calls='openat|fstat|newfstatat|flock|fallocate|pread64|pwrite64|pwritev|unlinkat|mmap|madvise'
check "killed during flushes" at_each_call signal=KILL '.*' "${life[@]}"
check "killed around forks" at_each_call signal=KILL '.*' "${family[@]}"
check "errors" at_each_call error=EIO "$file_calls" "work 1" fail-exec "work 20" "tidy-child 300"
