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

jammed () {
  echo 'void multiply (float *restrict out, float *x, float *y, int n) {
  for (int i = 0; i < n; i++) for (int k = 0; k < n; k++) for (int j = 0; j < n; j++)
    out[i * n + j] += x[i * n + k] * y[k * n + j]; }' >multiply.c
  "$CC" -O3 -fopt-info-loop-optimized=plain -c multiply.c
  cc -O3 -fprofile-generate -fopt-info-loop-optimized=report -c multiply.c
  equal "$(grep -c 'and jam' report || true)" "$(grep -c 'and jam' plain || true)"
}
check_modes "a nest is jammed as in the plain build" jammed
