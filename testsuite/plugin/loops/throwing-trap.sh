# shellcheck shell=bash
# A trap that throws out of a loop, under -fnon-call-exceptions, loses no iteration.
. "$TEST_LIB/scenario.sh"

require "a C++ compiler" command -v "$CXX"

# GCC 11 moves libgcov's updates past the trap unless they are atomic.
train () {
  cxx "$1" --coverage -fprofile-update=atomic -fnon-call-exceptions -fchecking=2 \
    "$SRC/throwing-trap.cc" -o app
  run ./app
}
check_against_libgcov -O0 train -O0
check_against_libgcov -O2 train -O2
