# shellcheck shell=bash
# A trap that throws out of a loop, under -fnon-call-exceptions, loses no iteration.
. "$TEST_LIB/scenario.sh"

require "a C++ compiler" command -v "$CXX"

train () {
  cxx "$1" --coverage -fnon-call-exceptions -fchecking=2 "$SRC/throwing-trap.cc" -o app
  run ./app
}
check_against_libgcov -O0 train -O0
check_against_libgcov -O2 train -O2
