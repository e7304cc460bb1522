# shellcheck shell=bash disable=SC2016
# compactprof run: whose counts end up in the files, and what becomes of the command's status.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
build_app
export TMPDIR="$PWD/50% temporary"
mkdir "$TMPDIR"

fresh_run () {
  run ./app e 100
  convert
  exits_with 7 tool run -o kept.bin -- sh -c '$RUN ./app e 3; $RUN ./app o 4; echo output; exit 7' >output 2>summary
  equal "$(cat output)" output
  contains summary "wrote 3 .gcda files from 2 runs"
  entry_counts main=2 even_step=3 odd_step=4
  equal "$(query 'r["runs"]' show kept.bin)" 2
  silent tool run -q --add ${RUN:+"$RUN"} ./app e 1 --add
  entry_counts main=3 even_step=4
  equal "$(ls -A "$TMPDIR")" ""
}
afresh "run converts only its own runs, and keeps the status" fresh_run

run_failures () {
  refused 127 "absent: cannot run" run -- ./absent
  refused 126 "main.c: cannot run" run -- ./main.c
  refused 125 "error: true wrote no profile" run -- true
  refused 1 "error: false wrote no profile" run -- false
  exits_with 143 tool run -q -- sh -c '$RUN ./app e 3; kill $PPID; exec sleep 60'
  entry_counts even_step=3
  refused 125 "the profile is kept in" run --output-dir main.c/below -- ${RUN:+"$RUN"} ./app e 5
  convert --force "$TMPDIR"
  entry_counts even_step=5
  rm -r "${TMPDIR:?}"/*
}
afresh "run passes signals on, and keeps what it could not convert" run_failures

one_bad_file () {
  mkdir steps.gcda
  refused 0 "warning: .*steps.gcda: cannot" run -- ${RUN:+"$RUN"} ./app e 5
  refused 9 "warning: .*steps.gcda: cannot" run -- sh -c '$RUN ./app e 5; exit 9'
  rmdir steps.gcda
  entry_counts main=1
}
afresh "a file that cannot be written is a warning, and the status stays" one_bad_file

cleared_environment () {
  cat >launch.py <<'PYTHON'
import shutil, subprocess, sys
command = [shutil.which(sys.argv[1])] + sys.argv[2:]
subprocess.run(command, env={}, close_fds=True, start_new_session=True, check=True)
PYTHON
  tool run -q --label suite -o named.bin -- sh -c '
    "$0" -S launch.py $RUN ./app e 1 && env -i $RUN ./app e 2 && COMPACTPROF_LABEL=own $RUN ./app e 4' "$PYTHON"
  entry_counts main=3 even_step=7
  test ! -e prof.bin
  convert --force --label suite named.bin
  entry_counts main=2 even_step=3
}
if is_native; then
  afresh "children without environment or descriptors count, under run's label" cleared_environment
fi

stray_runs () {
  refused 0 "prof.bin: got runs meanwhile" run -- sh -c '
    $RUN ./app e 1; sleep 0.05; COMPACTPROF_FILE=prof.bin $RUN ./app e 2'
  convert --add prof.bin
  entry_counts main=2 even_step=3
}
afresh "runs that go to the default profile all the same are named" stray_runs

# eventually COMMAND...: wait until it succeeds.
eventually () {
  local attempt
  for ((attempt = 0; attempt < 600; attempt++)); do
    "$@" 2>/dev/null && return
    sleep 0.1
  done
  "$@"
}
no_temporaries () { [ -z "$(ls -A "$TMPDIR")" ]; }

late_child () {
  tool run -q -- sh -c 'shell=$$; (while kill -0 $shell; do sleep 0.01; done; $RUN ./app e 2) 2>/dev/null &'
  eventually no_temporaries
  entry_counts main=1 even_step=2
}
afresh "a program that starts after the command has ended counts" late_child

much_later_child () {
  mkfifo gate
  tool run -- sh -c '$RUN ./app e 1; (read -r _ <gate; $RUN ./app e 2) >/dev/null 2>&1 &' 2>&1 | cat >warnings
  contains warnings "left processes running"
  entry_counts main=1 even_step=1
  echo >gate
  eventually no_temporaries
  entry_counts main=2 even_step=3
}
afresh "run does not wait for a daemon, and adds its counts later" much_later_child

killed_tool () {
  mkfifo started resume
  "$COMPACTPROF" run -q -- sh -c '$RUN ./app e 1; echo >started; read -r _ <resume; $RUN ./app e 2' &
  read -r _ <started
  kill -KILL $!
  wait $! 2>/dev/null || true
  echo >resume
  eventually no_temporaries
  entry_counts main=2 even_step=3
}
afresh "killing run loses none of the command's counts" killed_tool

shards () {
  seq 24 | xargs -P 6 -I {} "$COMPACTPROF" run -q --add -- sh -c '$RUN ./app e {}; $RUN ./app o 1'
  entry_counts main=48 even_step=300 odd_step=24
  equal "$(gcda_field idle.gcda runs)" 48
}
afresh "shards that add at the same time lose nothing" shards

overlapping () {
  mkfifo first_ran second_ended
  tool run -q ${RUN:+"$RUN"} ./app e 100
  tool run -q -- sh -c '$RUN ./app e 1; echo >first_ran; read -r _ <second_ended; $RUN ./app e 2' &
  read -r _ <first_ran
  tool run ${RUN:+"$RUN"} ./app e 4 2>notes
  echo >second_ended
  wait $!
  contains notes "another 'compactprof run' was writing here"
  entry_counts main=3 even_step=7
}
afresh "commands that overlap give their sum" overlapping

then_convert () {
  run ./app e 100
  convert
  tool run -q ${RUN:+"$RUN"} ./app e 1
  run ./app e 2
  refused 0 "hold runs of 'compactprof run' that the profile lacks" show
  refused 3 "holds counts that the inputs lack" convert
  convert --add
  convert --add
  entry_counts main=2 even_step=3
}
afresh "convert does not drop run's counts, and --add adds each run once" then_convert

# Three tests, each in a directory of its own.  Only the first two share a unit.
build_suite () {
  local name library=(../lib/shared.o)
  mkdir -p lib one two three
  echo 'int shared (void) { return 0; }' >lib/shared.c
  cc "$@" -c lib/shared.c -o lib/shared.o
  for name in one two three; do
    echo "int shared (void); int $name (void) { return 0; } int main (void) { return $name () + shared (); }" >$name/t.c
    [ $name != three ] || { sed -i 's/ + shared ()//' three/t.c; library=(); }
    (cd $name && cc "$@" -c t.c && cc "$@" t.o "${library[@]}" -o t)
  done
}
files () { find . -name '*.gcda' | sort | xargs; }

no_mixture () {
  build_suite "$@"
  tool run -q -- sh -c 'for t in */t; do $RUN $t; done'
  (cd three && tool run ${RUN:+"$RUN"} ./t 2>../notes)
  contains notes "deleted 3 other .gcda files"
  equal "$(files)" ./three/t.gcda
  for name in one two three; do run $name/t; done
  convert --force
  tool run -q ${RUN:+"$RUN"} one/t
  equal "$(files)" "./lib/shared.gcda ./one/t.gcda"
  tool run -q ${RUN:+"$RUN"} two/t
  equal "$(files) $(gcda_field lib/shared.gcda runs)" "./lib/shared.gcda ./two/t.gcda 1"
}
check "one test after the suite leaves no old counts: coverage" in_directory coverage no_mixture --coverage
check "one test after the suite leaves no old counts: PGO" in_directory pgo no_mixture -fprofile-generate

other_builds () {
  in_directory debug build_suite --coverage
  tool run -q -- sh -c 'for t in debug/*/t; do $RUN $t; done'
  cp -a debug copy
  in_directory copy build_suite --coverage
  tool run -q ${RUN:+"$RUN"} copy/one/t
  equal "$(in_directory debug files)" "./lib/shared.gcda ./one/t.gcda ./three/t.gcda ./two/t.gcda"

  in_directory release build_suite "-fprofile-generate=$PWD/data"
  tool run -q ${RUN:+"$RUN"} release/one/t
  tool run -q ${RUN:+"$RUN"} release/three/t
  equal "$(find data -name '*.gcda' | wc -l)" 3
}
check "other build trees, and other programs' training, are left alone" in_directory trees other_builds
