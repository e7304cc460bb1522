# shellcheck shell=bash
# One process is held between two system calls while something else happens to the profile.
. "$SRC/lib.bash"

# So that a process comes to the profile once.
export COMPACTPROF_CONTINUOUS=0
require_strace
prepare
prepare_due

does_not_block () {
  start_from "$1"
  pause_after flock:when=1
  timeout 60 ./app
  resume
  holds "$2"
}
check "a writer does not wait for another" does_not_block once.bin 3
check "nor does one whose fold is due" does_not_block due.bin $((DUE + 2))

# The call that opens the profile.
start_from once.bin
opening=$(calls_in_store ./app | sed -n '/^openat/{p;q}')

folded_under_writer () {
  start_from due.bin
  pause_after "$opening"
  ./app
  is_folded
  resume
  holds $((DUE + 2))
}
check "a writer follows a fold that came between its open and its lock" folded_under_writer

racing_creators () {
  start_from
  pause_after "$(calls_in_store ./app | sed -n '/^pread64/{p;q}'; start_from)"
  ./app
  resume
  holds 2
}
check "two processes create the file at once" racing_creators

# meanwhile CALL RUNS COMMAND...
meanwhile () {
  start_from due.bin
  pause_after "$1"
  "${@:3}"
  resume
  holds "$2"
  equal "$(echo prof.bin*)" prof.bin
}
replace () { cp once.bin new; mv new prof.bin; }
remove_and_run () { rm prof.bin; ./app; }
check "a file removed before the lock is made anew" meanwhile "$opening" 1 rm prof.bin
check "a file replaced before the lock is added to" meanwhile "$opening" 2 replace
check "a fold does not bring back a removed file" meanwhile fchmod 1 remove_and_run
check "a fold does not undo a replacement" meanwhile fchmod 1 replace

waits_for_fold () {
  start_from due.bin
  pause_after fchmod
  : > attempts
  strace -o attempts -e trace=flock ./app &
  local writer=$!
  until grep -q EAGAIN attempts; do kill -0 $writer; sleep 0.01; done
  resume
  wait $writer
  equal "$(echo prof.bin*)" prof.bin
  holds $((DUE + 2))
}
check "a run that ends during a fold goes to the new file" waits_for_fold
