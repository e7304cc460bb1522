# shellcheck shell=bash
# What the scenarios about the profile file share.  They work in one directory, with one program.
. "$TEST_LIB/scenario.sh"

size_of () { stat -L -c %s "$1"; }

# Build app, and keep once.bin (one run) and record (the bytes that a later run appends).
prepare () {
  cc --coverage -c "$SRC/app.c"
  cc --coverage app.o -o app
  run ./app
  cp prof.bin once.bin
  run ./app
  tail -c +$(($(size_of once.bin) + 1)) prof.bin > record
  rm prof.bin
}

# Keep due.bin, a profile of $DUE runs that the next run will fold.
prepare_due () {
  cp record records
  DUE=1
  while (($(size_of records) <= 1 << 20)); do
    cat records records > twice
    mv twice records
    DUE=$((2 * DUE))
  done
  cat once.bin records > due.bin
  DUE=$((DUE + 1))
}

# start_from [FILE]: make it the only profile.
start_from () {
  rm -f prof.bin* app.gcda
  [ $# = 0 ] || cp "$1" prof.bin
}

# holds RUNS [ARGUMENT]...: prof.bin, or what the arguments name, converts to that many whole runs.
# The tool's messages are left in the file "messages".
holds () {
  local inputs=("${@:2}")
  rm -f app.gcda
  convert --all-runs "${inputs[@]:-prof.bin}" 2> messages || complain "$(cat messages)"
  equal "$(gcda_field app.gcda runs)" "$1"
  has_halves $((2 * $1))
}

# has_halves N: app.gcda has the counts of N calls of half.  The one counter of step is its entry
# count, and each of many_arcs' thousand is taken at every call.
has_halves () {
  equal "$(gcda_field app.gcda arcs | awk 'NF == 1 || NF > 1000' | tr ' ' '\n' | sort -nu | xargs)" \
    "$((100 * $1)) $((500 * $1))"
}

is_folded () { (($(size_of "${1:-prof.bin}") < 2 * $(size_of once.bin))) || complain "not folded"; }

# says REGEX COMMAND...: it exits with app's own status 7, and prints one line, which matches.
says () {
  exits_with 7 "${@:2}" 2> said
  equal "$(wc -l < said)" 1
  contains said "$1"
}

require_strace () {
  require "a native compiler" is_native
  require "strace, and leave to trace" strace -o /dev/null -e inject=chdir:error=EIO true
}

# calls_in_store COMMAND...: print NAME:when=N, as strace's injection takes it, for each system
# call from the first that names the profile.
calls_in_store () {
  strace -o trace "$@"
  awk -F '(' '/^[a-z0-9_]+\(/ { seen[$1]++; if (/prof\.bin/) storing = 1
                                if (storing && $1 != "exit_group") print $1 ":when=" seen[$1] }' trace
}

# pause_after CALL: start app, and return once it has stopped after that system call.
pause_after () {
  : > paused
  strace -f -o paused -e "inject=$1:signal=STOP" ./app &
  tracer=$!
  until grep -q 'stopped by SIGSTOP' paused; do
    kill -0 $tracer
    sleep 0.01
  done
}

resume () {
  kill -CONT "$(awk '{ print $1; exit }' paused)"
  wait "$tracer"
}
