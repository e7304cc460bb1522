# shellcheck shell=bash
# GCC's own profiling tests pass through the plugin and the converter wherever they pass with libgcov.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

archive=(/usr/src/gcc-12/gcc-12.*.tar.xz)
require "a native compiler" is_native
require "Debian's gcc-12-source" test -f "${archive[0]}"

sources=$BUILD/gcc-source
if [ ! -d "$sources" ]; then
  mkdir -p "$sources.part"
  tar -xf "${archive[0]}" -C "$sources.part" --strip-components=1 --wildcards \
    '*/gcc/testsuite/'{lib,config,gcc.dg,gcc.misc-tests,g++.dg} '*/gcc/config/i386/gcc-auto-profile'
  mv "$sources.part" "$sources"
fi

# The suites run whatever is called plain "gcov" beside the compiler.
mkdir bin
ln -s "$CC" bin/gcc
ln -s "$CXX" bin/g++
ln -s "$GCOV" bin/gcov
programs=$PWD/bin

# run_suite TOOL DRIVER [FLAG]: leaves the names of the tests that passed in "passes".
run_suite () {
  cat >site.exp <<SITE
set srcdir {$sources/gcc/testsuite}
set tmpdir {$PWD}
set rootme {$PWD}
set CFLAGS ""
set CXXFLAGS ""
set GCC_UNDER_TEST {$programs/gcc ${3:-}}
set GXX_UNDER_TEST {$programs/g++ ${3:-}}
SITE
  runtest --tool "$1" "$2" >runtest.out 2>&1 || true
  grep '^PASS:' "$1.sum" | sort >passes
}

echo "set board_info(unix,exec_shell) {$SRC/run-and-convert}" >board.exp
board=$PWD/board.exp

compare_suite () {
  in_directory libgcov run_suite "$@"
  DEJAGNU=$board EVENTS=$PWD/events in_directory compactprof run_suite "$@" "$PLUGIN"
  echo "$*: $(wc -l <libgcov/passes) passes with libgcov, $(wc -l <compactprof/passes) with compactprof"
  test -s libgcov/passes
  equal "$(comm -23 libgcov/passes compactprof/passes)" ""
  equal "$(sort -u events)" converted
}

for tool in gcc g++; do
  for driver in tree-prof gcov bprob; do
    check "$tool $driver" in_directory $tool-$driver compare_suite $tool $driver.exp
  done
done
