# shellcheck shell=bash
# The tool reads a running process's counts, and does not count them again when it ends.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

# read_while_running LAST-LINE STATUS
read_while_running () {
  forget_runs
  start_server
  tell "work 100" "thread 20"
  counted 120
  "$COMPACTPROF" show prof.bin >show.out
  contains show.out '\b120\b'
  tell dump reset "work 3" "child 4000"
  counted 4123
  tell "work 50000"
  end_server "$1" "$2"
  convert prof.bin
  counted 54123
  runs 2
}

# Processes end, and move their counts from side file to profile, while the tool reads both.
read_during_exits () {
  local processes=40 last=0 now i
  forget_runs
  steps 0 "work 10"
  for ((i = 1; i < processes; i++)); do
    # Half of the processes come after a reading.
    ((i != processes / 2)) || await was-read
    steps 0 "work 5" dump reset "work 5"
  done &
  while kill -0 $! 2>/dev/null; do
    convert --force prof.bin
    now=$(gcda_field steps.gcda top-value | cut -d' ' -f1)
    ((now >= last - 1 && now <= 10 * processes)) || complain "read $last, then $now"
    last=$now
    touch was-read
  done
  wait $!
  counted $((10 * processes))
  runs $processes
}

readings () {
  build_steps
  check "then it exits" read_while_running exit 0
  check "then it is killed" read_while_running "raise 9" 137
  check "while processes come and go" read_during_exits
}
in_each_mode readings
