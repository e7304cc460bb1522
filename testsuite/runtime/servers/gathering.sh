# shellcheck shell=bash
# Dead processes' side files go into the profile, once, whoever gathers them.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"
build_steps

# leave_dead_files: seats 0 and 1 hold 100 and 20 calls.
leave_dead_files () {
  forget_runs
  steps 137 "work 100" "child 20" "raise 9"
  equal "$(side_files)" 2
}

many_children () {
  local children=${KILLED_CHILDREN:-300}
  forget_runs
  steps 0 "swarm $children"
  # Nine live at once, and only a process that finds all lower ranges taken tries the next.
  (($(side_files) <= 64)) || complain "$(side_files) files"
  echo "$children children left $(side_files) files"
  silent convert prof.bin
  no_side_file
  counted "$children"
  runs $((children + 1))
}
check "killed children leave few files" many_children

by_next_run () {
  forget_runs
  steps 137 "work 100" "raise 9"
  steps 0 "work 20"
  no_side_file
  counted 120
}
check "the next run gathers the file in its seat" by_next_run

by_fold () {
  local label i
  leave_dead_files
  label=$(printf %0100000d 0)
  for ((i = 0; i < 12; i++)); do
    COMPACTPROF_CONTINUOUS=0 COMPACTPROF_LABEL=$label steps 0 "work 1"
  done
  no_side_file
  counted 132
  runs 14
}
check "a fold gathers all" by_fold

by_conversion () {
  leave_dead_files
  "$CONVERT" --dry-run prof.bin >said
  contains said "2 runs, .*2 killed"
  equal "$(side_files)" 2
  "$CONVERT" prof.bin >said
  contains said "2 runs, .*2 killed"
  no_side_file
  silent convert prof.bin
  counted 120
  runs 2
}
check "a conversion gathers all, unless it is a dry run" by_conversion

beside_a_server () {
  forget_runs
  start_server
  tell "work 100" "child 20"
  counted 120
  equal "$(side_files)" 1
  tell "work 3"
  end_server "raise 9" 137
  counted 123
}
check "a conversion leaves a running program's file" beside_a_server

by_all_at_once () {
  local i swarms=()
  forget_runs
  steps 0
  for i in 1 2; do steps 0 "swarm 100" & swarms+=($!); done
  while kill -0 "${swarms[@]}" 2>/dev/null; do
    silent "$COMPACTPROF" merge -q -o prof.bin prof.bin
    silent convert --force prof.bin
  done
  for i in "${swarms[@]}"; do wait "$i"; done
  silent convert --force prof.bin
  counted 200
}
check "programs, conversions and merges gather at once" by_all_at_once

deleted_profile () {
  leave_dead_files
  rm prof.bin
  steps 0 "work 3" "tidy-child 4000"
  no_side_file
  counted 4003
  runs 2
}
check "deleting the profile forgets killed runs" deleted_profile

# deleted_meanwhile FILE...
deleted_meanwhile () {
  forget_runs
  start_server
  tell "work 100"
  rm "$@"
  tell "thread 20" fail-exec "work 3"
  end_server exit 0
  no_side_file
  silent convert prof.bin
  counted 123
}
check "a run outlives its profile" deleted_meanwhile prof.bin
check "a run outlives its profile and side file" deleted_meanwhile prof.bin prof.bin.live.0

copied_alone () {
  leave_dead_files
  mkdir -p copy
  cp prof.bin copy
  "$COMPACTPROF" show copy/prof.bin >/dev/null 2>said || true
  contains said "lacks counts of 2 runs"
  counted 120
  cp prof.bin copy
  "$COMPACTPROF" show copy/prof.bin >/dev/null 2>said
  lacks said .
}
check "a copy without side files says so" copied_alone

private_profile () {
  forget_runs
  steps 0
  chmod 600 prof.bin
  steps 137 "raise 9"
  equal "$(stat -c %a prof.bin.live.0)" 600
}
check "a side file is as private as its profile" private_profile

require "a native compiler" is_native
require "strace, and leave to trace" strace -o /dev/null -e inject=chdir:error=EIO true

# calls_of COMMAND...: NAME:when=N for each system call on the profile's files.
calls_of () {
  strace -y -o trace "$@" >/dev/null
  awk -F '(' '/^[a-z0-9_]+\(/ { seen[$1]++; if (/prof\.bin/) print $1 ":when=" seen[$1] }' trace
}

restore () { forget_runs; tar -xf kept.tar; }

# stopped_at_each_call CALLS COMMAND...: a program starts, and so gathers, while COMMAND is stopped.
stopped_at_each_call () {
  local call tracer
  leave_dead_files
  tar -cf kept.tar prof.bin* .prof.bin.da
  for call in $(calls_of "${@:2}" | grep -E "$1"); do
    echo "stop at $call"
    restore
    : >stopped
    strace -f -o stopped -e "inject=$call:signal=STOP" "${@:2}" >said 2>&1 &
    tracer=$!
    until grep -q 'stopped by SIGSTOP' stopped; do kill -0 $tracer; sleep 0.01; done
    # It may have to wait for the tool's lock.
    steps 0 "tidy-child 0" &
    timeout 0.3 tail --pid=$! -s 0.01 -f /dev/null || true
    kill -CONT "$(awk '{ print $1; exit }' stopped)"
    wait $tracer
    wait $!
    lacks said warning
    [ "$3" != show ] || contains said '\b120\b'
    counted 120
  done
}
check "a program gathers while the tool reads" stopped_at_each_call 'close|flock' "$COMPACTPROF" show prof.bin
check "a program gathers while the tool merges" \
  stopped_at_each_call 'write|rename|unlink' "$COMPACTPROF" merge -o prof.bin prof.bin

# killed_at_each_call COMMAND...
killed_at_each_call () {
  local call
  restore
  for call in $(calls_of "$@" | grep -E 'write|unlink|rename'); do
    echo "kill at $call"
    restore
    exits_with 137 strace -o trace -e "inject=$call:signal=KILL" "$@" >/dev/null
    steps 0 "tidy-child 3"
    convert --force prof.bin
    entry_counts step=123
  done
}
check "a conversion is killed" killed_at_each_call "$CONVERT" prof.bin
check "a merge is killed" killed_at_each_call "$COMPACTPROF" merge -o prof.bin prof.bin
