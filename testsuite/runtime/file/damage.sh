# shellcheck shell=bash
# The tool recovers every whole record and says what it skipped, before and after a fold.
. "$SRC/lib.bash"

# So that a run is one record.
export COMPACTPROF_CONTINUOUS=0
prepare
prepare_due
second=$(size_of once.bin)

spoil () { printf spoilt | dd of=prof.bin bs=1 seek="$1" conv=notrunc status=none; }

# refused REGEX RUNS: conversion fails with this message, or if told to, gives that many runs.
refused () {
  rm -f app.gcda
  fails convert prof.bin 2> refusal
  no_gcda
  contains refusal "prof\\.bin.*$1"
  contains refusal --skip-damaged
  holds "$2" --skip-damaged prof.bin
}

torn () {
  start_from once.bin
  head -c 100 record >> prof.bin
  silent run ./app
  holds 2
  contains messages "prof\\.bin.*offset $second"
  cat records >> prof.bin
  silent run ./app
  is_folded
  holds $((DUE + 2))
  contains messages 'prof\.bin'
}
check "a torn record is a warning" torn

spoilt () {
  start_from due.bin
  spoil $((second + $1))
  refused "offset $second" $((DUE - 1))
  silent run ./app
  is_folded
  refused "" "$DUE"
}
check "a changed body is an error" spoilt 100
check "a changed frame is an error" spoilt 2

bad_header () {
  start_from once.bin
  spoil 16
  refused "offset 0" 1
  silent run ./app
  refused "" 2
}
check "a changed header is an error, and runs go on" bad_header

truncated () {
  start_from
  "$COMPACTPROF" merge -o prof.bin once.bin
  truncate -s "$1" prof.bin
  fails convert prof.bin 2> refusal
  silent run ./app
  refused "" 1
}
check "a folded file cut in a run is an error" truncated -10
check "one cut in a descriptor is described again" truncated 600

repaired () {
  start_from due.bin
  spoil $((second + 100))
  "$COMPACTPROF" merge --skip-damaged -o prof.bin prof.bin
  holds $((DUE - 1))
}
check "merging in place accepts the loss" repaired
