# shellcheck shell=bash
# Code that changes thread in mid-function loses no count, while its old thread is busy.
. "$TEST_LIB/scenario.sh"

fibers () {
  cc "$@" --coverage -pthread "$SRC/fibers.c" -o app
  run ./app
}
check_counts "fibers -O0" fibers -O0
check_counts "fibers -O2" fibers -O2
check_counts "fibers -O2 -fPIC" fibers -O2 -fPIC

require "a C++ compiler" command -v "$CXX"
coroutines () {
  cxx -O2 -std=c++20 --coverage -pthread "$SRC/coroutines.cc" -o app
  run ./app
}
check_against_libgcov "coroutines" coroutines
