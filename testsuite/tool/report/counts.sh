# shellcheck shell=bash
# Every line, branch, function and condition has the count that gcov gives for libgcov's files.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
coverage=(--coverage)
if gcc_at_least 14; then coverage+=(-fcondition-coverage); fi

# same_as_gcov TRAIN...
same_as_gcov () {
  rm -rf build
  in_directory build "$@"
  no_gcda
  tool report -q --system-headers --never-run build -o report.json build
  no_gcda
  rm -r build
  UPDATE=libgcov in_directory build "$@"
  "$PYTHON" -S "$SRC/same_as_gcov.py" report.json build
}

templates () {
  cxx "${coverage[@]}" "$@" -c "$SRC/templates.cc"
  cxx "${coverage[@]}" "$@" -DOTHER -c "$SRC/templates.cc" -o other.o
  cxx "${coverage[@]}" templates.o other.o -o app
  run ./app
  run ./app
}
check "templates, lambdas, exceptions and inline functions in headers" same_as_gcov templates -O0

# Loops that share a line count by the order in which they are found.
crowded_lines () {
  "$PYTHON" -S "$TEST_LIB/random_program.py" "$1" >whole.c
  { "$CC" -x "$2" -E -P whole.c | grep -v '^#' | awk -v n="$3" '{ printf "%s%s", $0, NR % n ? " " : "\n" }'; echo; } >crowded.c
  with_plugin "$([ "$2" = c ] && echo "$CC" || echo "$CXX")" "${coverage[@]}" "${@:4}" -w -x "$2" crowded.c -o app
  run ./app || true
}
check "random control flow, nine lines to one" same_as_gcov crowded_lines 1 c 9 -O0
check "random control flow, sixty lines to one" same_as_gcov crowded_lines 2 c 60 -O0
check "random control flow with exceptions" same_as_gcov crowded_lines 3 c++ 7 -O0
check "random control flow, optimised" same_as_gcov crowded_lines 4 c 5 -O2

idle_units () {
  build_shop "${coverage[@]}"
  echo 'int unlinked (int x) { return x ? 1 : 2; }' >unlinked.c
  cc "${coverage[@]}" -c unlinked.c
  run ./shop help 0 >/dev/null
}
check "units that never ran, linked or not" same_as_gcov idle_units

forks () {
  cat >fork.c <<'END'
#include <sys/wait.h>
#include <unistd.h>
int main (void) {
  int sum = 0;
  for (int i = 0; i < 3; i++)
    if (fork () == 0)
      return sum > 1;
    else
      sum += wait (0) > 0;
}
END
  cc "${coverage[@]}" fork.c -o app
  run ./app
}
check "children that start in the middle of a function" same_as_gcov forks

from_gcda_files () {
  UPDATE=libgcov build_shop
  test_shop >/dev/null
  tool report -q -o report.json .
  "$PYTHON" -S "$SRC/same_as_gcov.py" report.json .
}
check "libgcov's own files are an input too" in_directory stock from_gcda_files
