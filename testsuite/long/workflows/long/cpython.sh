# shellcheck shell=bash
# The manual's recipe for CPython's own PGO build, unoptimised and with little training to save time.
# shellcheck source=testsuite/long/workflows/long/lib.bash
. "$SRC/lib.bash"

own_pgo () {
  cp -r "$(debian_source python3.11)"/. .
  export OPT=-O0 PROFILE_TASK="-m test test_json test_struct"
  recipe_text cpython-pgo >cpython.recipe
  quietly env -u CC -u CXX bash -eu cpython.recipe
  contains "$output" '^wrote [0-9]+ .gcda files'
  contains "$output" ' -fprofile-use .*Python/ceval.c'
  lacks "$output" 'profiling:|coverage-mismatch|ceval.gcda.* not found|_json.gcda.* not found|corrupted'
  (($(gcda_field Python/ceval.gcda sum_max) > 1000000))
  test "$(gcda_field "$(find build -name _json.gcda)" runs)" -ge 1
  equal "$(./python -c 'import _json; print(6 * 7)')" 42
}
check "CPython builds with a profile that we converted" in_directory build own_pgo
