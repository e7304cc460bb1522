# shellcheck shell=bash
# A set-group-id program takes no path from its environment.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native

echo '#include <sys/auxv.h>
int main (void) { return !getauxval (AT_SECURE); }' >secure.c
cc -O2 --coverage secure.c -o secure
require "the right to change a file's group" chgrp 54321 secure
chmod g+s secure
require "a file system that honours set-group-id" ./secure

ignores () {
  forget_runs
  env "$@" ./secure
  equal "$(find . -name 'chosen*')" ""
  convert prof.bin
  entry_counts main=1
}
check COMPACTPROF_FILE ignores COMPACTPROF_FILE="$PWD/chosen"
check GCOV_PREFIX ignores GCOV_PREFIX="$PWD/chosen"

ignores_error_file () {
  forget_runs
  mkdir prof.bin
  GCOV_ERROR_FILE=$PWD/chosen ./secure 2>messages
  contains messages prof.bin
  test ! -e chosen
}
check GCOV_ERROR_FILE ignores_error_file
