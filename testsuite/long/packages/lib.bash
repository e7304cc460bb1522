# shellcheck shell=bash
# A Debian source package is built with libgcov and with the plugin, with only its flags changed.
# A scenario defines build and run_tests, which work in a copy of the source.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native

# Debian 12's sources are older than C23 and CMake 4.
export CMAKE_POLICY_VERSION_MINIMUM=3.5
dialect=-std=gnu17

# try NAME COMMAND...: runs one of the package's tests.
try () {
  if timeout --kill-after=5 120 "${@:2}" </dev/null; then echo "$1" >>passed; fi
}

# build_with SOURCE FLAGS: leaves the place and the kind of each warning in a file.
build_with () {
  cp -a "$1/." .
  CFLAGS="$dialect -O2 $2" LDFLAGS=--coverage build >build.log 2>&1 || complain "$(tail -n 30 build.log)"
  sed -n "s|$PWD/||; s/ warning: .*\[-W/ [-W/p" build.log | sort -u >warnings
}

build_and_test () {
  build_with "$1" "--coverage $2"
  : >passed
  run_tests >tests.log 2>&1
}

only_in () { comm -23 <(sort "$1") <(sort "$2"); }

has_counts () {
  in_directory plugin no_gcda
  in_directory plugin convert
  equal "$(only_in <(cd libgcov && find . -name '*.gcda' ! -name '*conftest*') \
    <(cd plugin && find . -name '*.gcda'))" ""
}

# libgcov's counters hide some warnings of the plain build, which markers do not.
has_no_new_warning () {
  only_in {plugin,libgcov}/warnings | tee extra
  [ -s extra ] || return 0
  in_directory plain build_with "$1" ""
  equal "$(only_in extra plain/warnings)" ""
}

# compare_builds PACKAGE LEAST: at least LEAST tests must pass with libgcov.
compare_builds () {
  local source passed
  source=$(PYTHONPATH=$TOP/testsuite "$PYTHON" -c \
    "from workloads.sources import debian_source; print(debian_source('$1'))")
  in_directory plugin build_and_test "$source" "$PLUGIN"
  in_directory libgcov build_and_test "$source" ""
  passed=$(wc -l <libgcov/passed)
  check "$passed tests pass with libgcov" test "$passed" -ge "$2"
  check "they pass with the plugin" equal "$(only_in {libgcov,plugin}/passed)" ""
  check "every unit gets its .gcda file" has_counts
  check "no warning is new" has_no_new_warning "$source"
  check "none of libgcov's $(wc -l <libgcov/warnings) warnings is lost" \
    equal "$(only_in {libgcov,plugin}/warnings)" ""
}
