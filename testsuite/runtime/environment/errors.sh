# shellcheck shell=bash
# GCOV_ERROR_FILE and GCOV_EXIT_AT_ERROR act as in libgcov.
. "$TEST_LIB/scenario.sh"

cc -O2 --coverage "$SRC/wander.c" -o app
touch obstacle
export COMPACTPROF_FILE=$PWD/obstacle/prof.bin

on_stderr () {
  run ./app 2>messages
  equal "$(wc -l <messages)" 1
  contains messages obstacle/prof.bin
}
check "a failure is one line, and keeps the status" on_stderr

in_file () {
  echo earlier >errors
  GCOV_ERROR_FILE=errors run ./app 2>messages
  equal "$(cat messages)$(wc -l <errors) $(head -n 1 errors)" "2 earlier"
  contains errors obstacle/prof.bin
}
check "GCOV_ERROR_FILE is appended to" in_file

after_wandering () {
  GCOV_ERROR_FILE=late-errors run ./app wander
  contains late-errors obstacle/prof.bin
}
check "GCOV_ERROR_FILE is settled at the start" after_wandering

GCOV_EXIT_AT_ERROR='' check "GCOV_EXIT_AT_ERROR, even empty, gives status 1" exits_with 1 run ./app
GCOV_EXIT_AT_ERROR=1 COMPACTPROF_FILE=fine check "and does nothing without an error" run ./app
