# shellcheck shell=bash disable=SC2016
# A command that knows nothing of compactprof tests, resets and reports under "compactprof run".  Each
# script also runs on a build without the plugin, and must see the same.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"

# What the scripts may use.  "report" prints the counts as gcov reads them at that moment.
cat >prelude <<'SCRIPT'
set -e
app () { $RUN ./app "$@"; }
zero () { find . \( -name '*.da' -o -name '*.gcda' \) -type f -delete; }
report () { find . -name '*.gcda' | sort | xargs -r "$GCOV" -t 2>&1 | grep -vE '^ +-: +[1-9]'; }
SCRIPT

build () {
  cp "$SRC"/{main,steps,idle}.c .
  cc --coverage -c main.c steps.c idle.c
  cc --coverage main.o steps.o idle.o -o app
}

# like_libgcov SCRIPT OPTION...: twice in a row, it prints and leaves what it does with libgcov.
like_libgcov () {
  local script
  script="$(cat prelude); $1"
  rm -rf twin ours
  UPDATE=libgcov in_directory twin build
  in_directory twin bash -c "$script; report" >want
  contains want '^ +[0-9]+:'
  in_directory ours build
  for _ in 1 2; do
    in_directory ours tool run -q "${@:2}" -- bash -c "$script" >got
    in_directory ours bash -c "$(cat prelude); report" >>got
    diff want got
    in_directory ours find . -mindepth 1 -type d -exec rm -r {} +
  done
}

scripts=(
  "test, then report" 'app e 3; app o 4; report'
  "reset, test, report, twice" 'zero; app e 3; report; zero; app o 4; app o 1; report'
  "a reset between tests" 'app e 3; app e 1; zero; app o 4; report'
  "a report after each test" 'for n in 1 2 3; do app b $n; report; done'
  "one file is deleted" 'app e 3; rm steps.gcda; app o 4; report; rm main.gcda; report'
  "files are moved away" 'app e 3; mkdir first; mv *.gcda first; cp *.gcno first; app o 4; report'
  "files are saved and put back" 'app e 3; mkdir s; cp *.gcda s; app e 9; mv s/*.gcda .; app o 1; report'
  "tests run in parallel" 'zero; seq 40 | xargs -P 8 -n 1 $RUN ./app b; report'
  "a file is held open" 'app e 1; exec 3<main.gcda; app e 2; report; app o 1; report'
)
for ((i = 0; i < ${#scripts[@]}; i += 2)); do
  check "${scripts[i]}" like_libgcov "${scripts[i + 1]}"
done
check "a reset between tests, with --eager" like_libgcov 'app e 3; zero; app o 4; app e 1; report' --eager
check "tar reads the files, with --eager" like_libgcov \
  'app e 3; tar cf all.tar *.gcda; zero; tar xf all.tar; report' --eager

few_descriptors () {
  ulimit -n 24
  like_libgcov 'app e 3; zero; app o 4; app e 1; report'
}
check "there are too few descriptors for leases" few_descriptors

# Leases are what makes it fast.
put_off () {
  build
  tool run -q -- bash -c "$(cat ../prelude)"'
    app e 1
    before=$(stat -c %y%s steps.gcda)
    for n in $(seq 20); do app b $n; done
    [ "$(stat -c %y%s steps.gcda)" = "$before" ]'
  entry_counts main=21
}
if "$PYTHON" -S -c 'import fcntl; fcntl.fcntl(open("lease", "w"), fcntl.F_SETLEASE, fcntl.F_WRLCK)'; then
  check "no file is written until one is read" in_directory lazy put_off
else
  unsupported "needs leases"
fi

edited_within () {
  build
  tool run -q -- bash -c "$(cat ../prelude)"'
    rebuild () { sed -i "$1" steps.c; $CC $PLUGIN --coverage -c steps.c; $CC --coverage *.o -o app; }
    app o 3; report >/dev/null
    rebuild s/%\ 3/%\ 4/; app o 5
    rebuild s/%\ 4/%\ 5/; app o 7'
  entry_counts main=3 odd_step=7
}
check "an edit within the command forgets that unit's counts" in_directory edited edited_within

killed_within () {
  echo '#include <signal.h>
    void doomed (void) { raise (SIGKILL); }
    int main (int argc, char **argv) { if (argc > 1) doomed (); return 0; }' >killed.c
  cc --coverage killed.c -o app
  tool run -q "$@" -- bash -c "$(cat ../prelude)"'
    app kill || true; zero; app kill || true; report >seen; app' 2>/dev/null
  [ $# -gt 0 ] || contains seen '^ +1\*?: +2:'
  entry_counts main=2 doomed=1
}
check "a killed program counts, and a reset forgets it" in_directory killed killed_within
check "the same with --eager" in_directory killed-eager killed_within --eager

nested () {
  build
  tool run -q -- bash -c "$(cat ../prelude)"'
    app e 1
    COMPACTPROF_FILE=other.bin app e 2; "$CONVERT" -q --add other.bin
    "$COMPACTPROF" run -q --add $RUN ./app e 4
    app e 8'
  entry_counts main=4 even_step=15
}
check "the command may use the tool too" in_directory nested nested
