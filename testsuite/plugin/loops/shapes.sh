# shellcheck shell=bash
# Nested, vectorised, irreducible, deleted and early-leaving loops count as with libgcov.
. "$TEST_LIB/scenario.sh"

train () {
  cc -fprofile-generate -fchecking=2 "$@" "$SRC/shapes.c" -o app
  run ./app
}
for flags in -O2 "-O3 -ffast-math -funroll-loops" "-O3 -fPIC -flto"; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train $flags
done

vectorised () {
  echo 'void add (int *restrict a, int *b, int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }' \
    >add.c
  cc -O3 -fprofile-generate -fopt-info-vec-optimized=report -c add.c
  contains report 'loop vectorized'
}
check_modes "a counted loop is still vectorised" vectorised
