# shellcheck shell=bash
# Labels inside one process, through the installed headers and the CMake package.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
env -u TARGET_ARCH make -s -C "$TOP" -o all GCC="$CC" BUILD="$BUILD" install PREFIX="$PWD/prefix" >/dev/null
prefix=$PWD/prefix

cat >app.c <<'END'
#include <compactprof.h>
static int both (int a, int b) { return a && b ? 1 : 0; }
int main (void) {
  int sum = both (0, 0);
  compactprof_label ("first");
  for (int i = 0; i < 5; i++)
    sum += both (1, 0);
  compactprof_label ("second");
  for (int i = 0; i < 300; i++)
    sum += both (1, 1);
  compactprof_label ("first");
  return sum + both (1, 0) != 300;
}
END

without_plugin () {
  "$CC" -std=c89 -pedantic -Wall -Wextra -Werror -I"$prefix/include" -c -x c - <<<$'#include <compactprof.h>\nint i;' -o empty.o
  "$CC" -I"$prefix/include" app.c -o plain
  run ./plain
  test ! -e prof.bin
}
check "the header compiles and links without the plugin" without_plugin

own_counts () {
  local flags=(--coverage) lines='[l["count"] for l in r["files"][0]["lines"] if l["line"] in (2, 4, 7, 10)]'
  if gcc_at_least 14; then flags+=(-fcondition-coverage); fi
  cc "${flags[@]}" -I"$prefix/include" ../app.c -o app
  run ./app
  equal "$(query "$lines" report -l '')" "[1, 1, 0, 0]"
  equal "$(query "$lines" report -l first)" "[6, 0, 5, 0]"
  equal "$(query "$lines" report -l second)" "[300, 0, 0, 300]"
  equal "$(selected --line app.c:7)" first
  equal "$(selected --line app.c:10)" second
  convert --label second
  equal "$(gcda_field app.gcda runs) $(gcda_field app.gcda sum_max)" "1 300"
  if gcc_at_least 14; then
    equal "$(query 'r["files"][0]["lines"][0]["conditions"]' report -l second)" "[{'terms': 2, 'never_true': [], 'never_false': [0, 1]}]"
    equal "$(query 'r["files"][0]["lines"][0]["conditions"]' report -l first)" "[{'terms': 2, 'never_true': [0, 1], 'never_false': [0]}]"
  fi
}
check "each label has its own counts, conditions and summary" in_directory own own_counts

require "googletest for this compiler" "$CXX" -x c++ - -lgtest_main -lgtest -o linked <<<'#include <gtest/gtest.h>'
require "a native compiler" is_native
require cmake cmake --version
mkdir project
cp "$SRC/suite.cc" project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(suite CXX)
enable_testing()
include(GoogleTest)
find_package(compactprof REQUIRED)
add_executable(suite suite.cc)
target_compile_options(suite PRIVATE -Wall -Wextra -Werror)
target_link_libraries(suite compactprof::headers gtest_main gtest)
compactprof_instrument(suite)
gtest_discover_tests(suite TEST_PREFIX unit. TEST_LIST unusual PROPERTIES ENVIRONMENT OWN=1)
add_test(NAME arguments COMMAND sh -c "test $# = 0 || exit; test $0 = $COMPACTPROF_LABEL" arguments)
compactprof_label_tests()
END
cmake -S project -B build -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_PREFIX_PATH="$prefix" -DCOMPACTPROF_MODE=coverage >/dev/null
cmake --build build >/dev/null
negative=suite.cc:$(line_of project/suite.cc 'return -1')

listener () {
  export COMPACTPROF_FILE=$PWD/one.bin
  build/suite >/dev/null
  equal "$(selected --line "$negative" one.bin)" "Sign.Negative Values/Prepared.Small/1"
  equal "$(selected --function set_up one.bin)" "Values/Prepared.*"
  equal "$(selected --function give_up one.bin)" Ending.Dies
  equal "$(query '[f["count"] for f in r["files"][0]["functions"] if f["function"] == "sign(int)"]' \
    report -l Sign.Negative --include suite.cc one.bin)" "[2]"
  lacks <(files one.bin) compactprof-gtest
  build/suite --gtest_filter="$(tool tests --line "$negative" --function set_up -f gtest one.bin)" >output
  contains output 'PASSED.* 3 tests'
  build/suite --gtest_filter="$(tool tests --diff /dev/null -f gtest one.bin)" >output
  contains output 'PASSED.* 0 tests'
}
check "the googletest listener labels tests, fixtures and death tests" listener

discovered () {
  export COMPACTPROF_FILE=$PWD/ctest.bin
  ctest --test-dir build >output
  contains output 'out of 6$'
  equal "$(selected --line "$negative" ctest.bin)" "unit.Sign.Negative unit.Values/Prepared.Small/-7"
  ctest --test-dir build -V -R "$(tool tests --line "$negative" -f ctest ctest.bin)" >output
  contains output 'out of 2$'
  contains output ' OWN=1$'
  ctest --test-dir build -R "$(tool tests --diff /dev/null -f ctest ctest.bin)" >output 2>&1 || true
  contains output 'No tests were found'
}
check "tests from gtest_discover_tests go by CTest's names" discovered
