# shellcheck shell=bash
# The store by itself: a profile's id, receipts, and writers that may make few system calls.
. "$SRC/lib.bash"

runtime=$TOP/runtime
mapfile -t system_calls < <(find "$runtime/arch/$TARGET_ARCH" -name syscall.c)
"$CC" -O1 -I"$runtime" -I"$runtime/arch/$TARGET_ARCH" "$SRC/store-driver.c" "$runtime"/{base,format}/*.c \
  "$runtime"/store/{store,fold,home,index,locked-file,paths,patience,permissions,receipts,stream}.c \
  "$runtime"/os/{file,host}.c "${system_calls[@]}" -o driver
drive () { run ./driver prof.bin "$@"; }
field () { cut -d ' ' -f "$1"; }
summary_is () { equal "$(drive summary)" "$1"; }

racing_creators () {
  local round
  for round in {1..15}; do
    start_from
    seq 8 | xargs -P 8 -I {} env ${RUN:+"$RUN"} ./driver prof.bin run store > "ids.$round"
    equal "$(sort -u "ids.$round" | wc -l)" 1
    summary_is "8 runs, 0 receipts, 0 missing"
  done
  equal "$(cat ids.* | grep -E '^0 [1-9]' | sort -u | wc -l)" 15
}
check "creators agree on an id, and each profile has its own" racing_creators

stable_id () {
  start_from
  local id
  id=$(drive run store | field 2)
  equal "$(drive run bulk store)" "0 $id 1 prof.bin"
  equal "$(drive only="$id" run store)" "0 $id 0 prof.bin"
  "$COMPACTPROF" merge -o prof.bin "$TOP/testsuite/unit/format/version-1/folded.bin"
  equal "$(drive store | field 2)" "$id"
}
check "the id outlasts a fold, and a merge onto the file" stable_id

stale () {
  local estale=116
  start_from
  equal "$(drive only=5 run store | field 1) $(echo prof.bin*)" "$estale prof.bin*"
  drive run store
  equal "$(drive only=5 run store | field 1)" $estale
  summary_is "1 runs, 0 receipts, 0 missing"
}
check "records meant for another profile are refused" stale

# Live ids 65539 and 131075 have seat 3, and 4 has seat 4.
hold_seat () { printf 'magic...%b\0\0\0\0\0profile.' "$2" > "prof.bin.live.$1"; }
receipts () {
  start_from
  hold_seat 3 '\3\0\2'
  drive live=65539 open run final live=131075 open run live=4 open run store
  equal "$(drive live=65539 sequence live=131075 sequence live=9 sequence | xargs)" "18446744073709551615 7 0"
  drive bulk store
  summary_is "3 runs, 2 receipts, 1 missing"
  equal "$(drive live=131075 sequence)" 7
  hold_seat 3 '\0\0\0'
  drive bulk store
  summary_is "3 runs, 0 receipts, 2 missing"
}
check "a fold keeps the receipts of seated processes, and counts those that vanished" receipts

said_missing () {
  start_from once.bin
  hold_seat 3 '\3\0\2'
  drive live=131075 open live=5 open final store
  mkdir copy
  cp prof.bin copy
  holds 1 copy
  contains messages 'copy/prof\.bin: lacks counts of 1 run'
  holds 1 <(cat prof.bin)
  contains messages 'lacks counts of 1 run'
  rm prof.bin.live.3
  drive bulk store
  holds 1
  contains messages 'prof\.bin: lacks counts of 1 run'
}
start_from
prepare
check "a profile without its side file says so, before a fold and after" said_missing

linked () {
  start_from
  ln -s prof.bin link
  equal "$(run ./driver link run store | field 4)" prof.bin
}
check "side files are named after the end of a link" linked

unopened_pipe () {
  mkfifo pipe
  cat pipe > piped &
  equal "$(run ./driver pipe live=1 open store)" "0 0 0 pipe"
  # Had the pipe been opened and closed, its reader would be gone, and this would wait.
  timeout 20 sh -c 'echo later > pipe'
  wait
  equal "$(cat piped)" later
}
check "a pipe is left alone until there is a run" unopened_pipe

require "seccomp filters" drive confined
confined () {
  equal "$(run ./driver new/prof.bin confined run bulk store | field 1,3)" "0 0"
  equal "$(run ./driver new/prof.bin confined live=1 run store sequence | field 1 | xargs)" "0 7"
  equal "$(run ./driver /dev/null confined run store)" "0 0 0 /dev/null"
  equal "$(run ./driver new/prof.bin summary)" "2 runs, 1 receipts, 0 missing"
}
check "a confined process creates and appends, and does not fold" confined

confined_among_folds () {
  start_from
  for _ in {1..12}; do drive run bulk store; done > /dev/null &
  local runs=12
  while kill -0 $! 2> /dev/null; do
    drive confined run store run store run store > /dev/null
    runs=$((runs + 3))
  done
  cat prof.bin* > all
  equal "$(run ./driver all summary)" "$runs runs, 0 receipts, 0 missing"
}
check "its runs survive others' folds" confined_among_folds

require_strace
common_path () {
  start_from
  drive run store
  strace -o trace ./driver prof.bin run store
  equal "$(sed -n '/^openat.*"prof\.bin"/,/^close/p' trace | grep -cv fstatfs)" 8
}
check "an append takes eight system calls" common_path
