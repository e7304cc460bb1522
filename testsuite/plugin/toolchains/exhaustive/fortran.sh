# shellcheck shell=bash
# Fortran programs have libgcov's counts.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

fortran=${CC%gcc*}gfortran${CC##*gcc}
require "this compiler's gfortran" test -x "$fortran"

train () {
  with_plugin "$fortran" "$@" "$SRC/program/sieve.f90" -o sieve
  run ./sieve >output
}
check_against_libgcov "coverage" train --coverage
check_against_libgcov "PGO" train -O3 -fprofile-generate
check_against_libgcov "PGO, LTO" train -O2 -flto -fprofile-generate
