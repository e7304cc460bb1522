# shellcheck shell=bash
# A process is killed at, or gets an error from, each system call of creating, appending and
# folding.  Earlier runs stay, its own is whole or absent, and the next run is not hindered.
. "$SRC/lib.bash"

require_strace
prepare
prepare_due

# The .gcda file that RUNS runs give, checked once so that later ones need only be compared.
expect () {
  cp once.bin reference.bin
  head -c $((($1 - 1) * $(size_of record))) <(cat records records) >> reference.bin
  holds "$1" reference.bin
  mv app.gcda "$1.expected"
}
for runs in 1 2 3 $((DUE + 1)) $((DUE + 2)); do expect $runs; done

# After one more run, the profile holds one of these numbers of runs.
recovers_to () {
  silent ./app
  convert prof.bin
  cmp -s app.gcda "$1.expected" || cmp app.gcda "${2:-$1}.expected"
}

killed_at () {
  exits_with 137 strace -o trace -e "inject=$1:signal=KILL" ./app 2> /dev/null
  recovers_to $(($2 + 1)) $(($2 + 2))
  is_folded_or_small
}

error_at () {
  strace -o trace -e "inject=$1:error=EIO" ./app 2> said
  if [ -s said ]; then
    equal "$(wc -l < said)" 1
    contains said 'prof\.bin'
  fi
  # A side file keeps the run that could not be appended.
  if [ -s said ] && [ "$COMPACTPROF_CONTINUOUS" = 0 ]; then
    recovers_to $(($2 + 1)) $(($2 + 2))
  else
    recovers_to $(($2 + 2))
  fi
}

is_folded_or_small () {
  equal "$(echo prof.bin*)" prof.bin
  (($(size_of prof.bin) < 4 * $(size_of once.bin))) || complain "not folded"
}

# at_each_call FAULT RUNS [FILE]: start each time from FILE, which holds RUNS runs.
at_each_call () {
  local call calls
  start_from "${@:3}"
  calls=$(calls_in_store ./app)
  contains <(echo "$calls") '^write:'
  for call in $calls; do
    echo "$1 $call"
    start_from "${@:3}"
    "$1" "$call" "$2"
  done
}

for continuous in 1 0; do
  export COMPACTPROF_CONTINUOUS=$continuous name_suffix=" (continuous=$continuous)"
  for fault in killed_at error_at; do
    check "${fault/_/ } each call of the first run" at_each_call $fault 0
    check "${fault/_/ } each call of an append" at_each_call $fault 1 once.bin
    check "${fault/_/ } each call of a fold" at_each_call $fault "$DUE" due.bin
  done
done

survives () {
  start_from once.bin
  silent strace -o trace -e "inject=$1" ./app
  contains trace INJECTED
  recovers_to 3
}
check "a short write is repeated" survives write:retval=10:when=1
check "an interrupted write is repeated" survives write:error=EINTR:when=1
check "a file system without locks is written to" survives flock:error=ENOLCK

# strace makes a file system without a disk answer with the magic number of NFS.
remote () {
  local place
  place=$(mktemp -d -p /dev/shm)
  cp due.bin "$place/prof.bin"
  COMPACTPROF_FILE=$place/prof.bin COMPACTPROF_CONTINUOUS=0 \
    silent strace -o trace -e inject=fstatfs:poke_exit=@arg2=6969000000000000 ./app
  start_from "$place/prof.bin"
  rm -r "$place"
  contains trace 'flock.*LOCK_EX'
  lacks trace LOCK_SH
  is_folded
  recovers_to $((DUE + 2))
}
require "a writable /dev/shm" test -w /dev/shm
check "on NFS an append takes the exclusive lock" remote
