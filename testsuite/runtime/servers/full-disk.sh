# shellcheck shell=bash
# Without room for its side file, a program runs on unharmed.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

# Enough counters for many pages.
awk 'BEGIN {
  print "static void __attribute__ ((noipa)) call (void) {}"
  print "#define TEN(x) x x x x x x x x x x"
  for (i = 0; i < 12; i++)
    print "static void __attribute__ ((noipa)) f" i " (void) { TEN (TEN (TEN (call ();))) }"
  print "void wide (void) {"
  for (i = 0; i < 12; i++)
    print "f" i " ();"
  print "}" }' >wide.c
cc -fprofile-generate -c wide.c
build_steps wide.o

# on_small_disk SIZE WHEN: the profile is on a file system of SIZE that fills up WHEN: "before" the
# program starts or "during" its run.  There is room again by the time it exits.
on_small_disk () {
  forget_runs
  mkdir -p disk
  # shellcheck disable=SC2016
  unshare --map-root-user --mount bash -ec '
    mount -t tmpfs -o size="$1" tmpfs disk
    fill () { cat /dev/zero >disk/filler 2>/dev/null || true; }
    [ "$2" != before ] || fill
    coproc COMPACTPROF_FILE=disk/prof.bin ./steps
    process=$COPROC_PID
    tell () { echo "$1" >&"${COPROC[1]}"; read -r -t 60 -u "${COPROC[0]}" _; }
    tell "work 100"
    fill
    for line in wide "thread 20" "thread 3" "child 0"; do tell "$line"; done
    rm disk/filler
    echo exit >&"${COPROC[1]}"
    wait $process
    cp disk/prof.bin* .' - "$@"
  counted 123
}

# A side file must not raise SIGXFSZ in a program whose own files, and profile, fit.
under_size_limit () {
  forget_runs
  (ulimit -f 100; steps 0 "work 100" wide "thread 20")
  counted 120
}

check "a file size limit" under_size_limit
require "a native compiler" is_native
mkdir disk
require "a private tmpfs" unshare --map-root-user --mount mount -t tmpfs tmpfs disk
check "full from the start" on_small_disk 1m before
check "full while running" on_small_disk 8m during
check "smaller than the counters" on_small_disk 160k during
