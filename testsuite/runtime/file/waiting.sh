# shellcheck shell=bash
# A program does not wait for ever on a lock or a pipe, can be ended meanwhile, and loses no run.
. "$SRC/lib.bash"

prepare
long_label=$(printf %0100000d 0)

# while_locked COMMAND...: another process holds the profile's exclusive lock.
while_locked () { start_from once.bin; flock --close prof.bin "$@"; }

terminated () {
  exits_with 124 while_locked timeout --foreground -k 8 1 ${RUN:+"$RUN"} ./app
  cmp once.bin prof.bin
}
check "SIGTERM ends a program that waits for the lock" terminated

ends_anyway () {
  silent while_locked timeout --foreground -k 1 100 ${RUN:+"$RUN"} ./app
  equal "$(echo prof.bin*)" "prof.bin prof.bin.extra1"
  holds 2
  "$COMPACTPROF" merge -o prof.bin prof.bin
  equal "$(echo prof.bin*)" prof.bin
  holds 2
}
check "a lock that is never released sends the run to a sibling" ends_anyway

reader_gone () {
  { COMPACTPROF_LABEL=$long_label COMPACTPROF_FILE=/dev/stdout timeout -s KILL 30 ${RUN:+"$RUN"} ./app; } 2> said |
    head -c 1 > /dev/null
  contains said /dev/stdout
}
check "a pipe whose reader has gone is an error, and no signal" reader_gone

reader_asleep () {
  mkfifo idle
  exec 3<> idle
  COMPACTPROF_LABEL=$long_label COMPACTPROF_FILE=idle \
    exits_with 124 timeout --foreground -k 8 1 ${RUN:+"$RUN"} ./app
}
check "SIGTERM ends a program that waits for a reader" reader_asleep

one_pipe () {
  local i
  for i in {1..6}; do COMPACTPROF_LABEL=$long_label$i COMPACTPROF_FILE=/dev/stdout run ./app & done |
    { sleep 0.5; dd bs=4096 status=none; } > piped.bin
  holds 6 piped.bin
  lacks messages .
}
check "writers of one pipe take turns" one_pipe
