# shellcheck shell=bash
# CPython's own tests of child processes, under --coverage with no variable set, beside libgcov.
# Its children end through _exit, exec and signals.
# shellcheck source=testsuite/long/workflows/long/lib.bash
. "$SRC/lib.bash"

suites=(test_subprocess test_multiprocessing_{fork,forkserver,spawn})

# build_and_test FLAGS: leaves the tests that failed, how many ran, and functions' entry counts.
build_and_test () {
  quietly env -u CXX "$(debian_source python3.11)"/configure CC="$CC" OPT=-O0 \
    CFLAGS_NODIST="--coverage $1" LDFLAGS=--coverage
  quietly make -j"$(nproc)"
  forget_runs
  SECONDS=0
  ./python -m test -v -j"${#suites[@]}" --timeout 900 "${suites[@]}" </dev/null >tests.log 2>&1 ||
    tail -n 30 tests.log >&2
  echo "the tests took $SECONDS s with '$1'" >&2
  sed -En 's/^(FAIL|ERROR): //p' tests.log | sort -u >failed
  awk '/^Ran [0-9]+ tests/ { sum += $2 } END { print sum + 0 }' tests.log >total
  [ -z "$1" ] || convert prof.bin 2>warnings
  gcov --json-format --stdout Modules/{posixmodule,signalmodule}.gcda 2>/dev/null | "$PYTHON" -c '
import json, sys
for unit in map(json.loads, sys.stdin):
    for function in (each for file in unit["files"] for each in file["functions"]):
        print(function["name"], function["execution_count"])' >entries
}

in_directory libgcov build_and_test ""
in_directory ours build_and_test "$PLUGIN"

entries () { awk -v name="$2" '$1 == name { print $2 }' "$1/entries"; }
ran () { awk '$2 { print $1 }' "$1/entries" | sort -u; }

# A child can be killed before it has done anything.
counts_children () {
  local side forks children
  for side in libgcov ours; do
    forks=$(entries $side PyOS_AfterFork_Parent) children=$(entries $side PyOS_AfterFork_Child)
    echo "$side: $children children of $forks forks" >&2
  done
  ((forks > 500 && children <= forks && children * 100 >= forks * 97))
}

check "$(<libgcov/total) tests run with libgcov" test "$(<libgcov/total)" -gt 1000
check "as many run with the plugin" cmp {libgcov,ours}/total
check "none fails only with the plugin" equal "$(comm -13 {libgcov,ours}/failed)" ""
check "no function that libgcov saw is missed" equal "$(comm -23 <(ran libgcov) <(ran ours))" ""
check "forked children are counted" counts_children
check "nothing is missing from the profile" lacks ours/warnings .
check "no side file remains" equal "$(find ours -name 'prof.bin.live.*')" ""
