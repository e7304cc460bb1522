# shellcheck shell=bash
# Condition and path coverage, which merge as bit sets over runs, threads and dumps.
. "$TEST_LIB/scenario.sh"

require "GCC 14" gcc_at_least 14

train () {
  cc -pthread -fchecking=2 "$@" "$SRC/decisions.c" -o app
  run ./app 1
  run ./app 70
}
# libgcov's sum_max covers only what came before a dump.
IGNORE=sum_max
check_against_libgcov "conditions -O0" train -O0 --coverage -fcondition-coverage
check_against_libgcov "conditions -O2" train -O2 --coverage -fcondition-coverage
check_against_libgcov "conditions alone" train -O2 -fcondition-coverage

require "GCC 15" gcc_at_least 15
check_against_libgcov "paths -O0" train -O0 --coverage -fpath-coverage
check_against_libgcov "paths alone" train -O2 -fpath-coverage
check_against_libgcov "both -O3 -flto" \
  train -O3 -flto --coverage -fpath-coverage -fcondition-coverage
