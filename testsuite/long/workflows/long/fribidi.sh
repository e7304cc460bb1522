# shellcheck shell=bash
# Meson's coverage-html target on FriBidi, whose build also runs instrumented generators.
# shellcheck source=testsuite/long/workflows/long/lib.bash
. "$SRC/lib.bash"

cp -r "$(debian_source fribidi)" source
CFLAGS="" quietly meson setup libgcov source -Db_coverage=true -Ddocs=false
CFLAGS="$(compactprof flags)" quietly meson setup ours source -Db_coverage=true -Ddocs=false

# The other tests take minutes without optimisation.
# shellcheck disable=SC2016
test_and_report='meson test -C "$0" CapRTL_explicit CapRTL_implicit CapRTL_isolate ISO8859-8_hebrew \
  UTF-8_persian UTF-8_reordernsm && ninja -C "$0" coverage-html'

own_target () {
  quietly ninja -C libgcov
  quietly ninja -C libgcov clean-gcda
  quietly ninja -C ours
  quietly sh -c "$test_and_report" libgcov
  quietly compactprof run -- sh -c "$test_and_report" ours
  test -s ours/meson-logs/coveragereport/index.html
  same_report {libgcov,ours}/meson-logs/coverage.info
}
check "coverage-html" own_target
check "the same again" own_target

sed -i 's/^  return FRIBIDI_PAR_ON;$/  if (len > 1000)\n    return FRIBIDI_PAR_LTR;\n&/' source/lib/fribidi-bidi.c
contains source/lib/fribidi-bidi.c 'len > 1000'
check "the same after an edit" own_target
