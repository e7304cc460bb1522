# shellcheck shell=bash
# Loops that OpenMP or the auto-paralleliser spreads over threads count as with libgcov.
. "$TEST_LIB/scenario.sh"

require OpenMP can_link -fopenmp

train () {
  cc -O2 "$@" --coverage -fprofile-update=atomic -fchecking=2 "$SRC/openmp.c" -o app
  run ./app
}
check_against_libgcov -fopenmp train -fopenmp
check_against_libgcov -ftree-parallelize-loops train -ftree-parallelize-loops=2
