# shellcheck shell=bash
# Warnings that depend on the optimisers cannot break an instrumented build; others still do.
. "$TEST_LIB/scenario.sh"

cat >late.c <<'END'
int next (void);
int late (int wanted) { int value; if (wanted) value = next (); next (); return next () ? value : 0; }
END
echo 'int early (void) { int value; return value; }' >early.c
flags=(-O2 -Wall -Werror -c)

late_warning () {
  fails "$CC" "${flags[@]}" late.c 2>plain.err
  contains plain.err maybe-uninitialized
  silent cc "${flags[@]}" -fprofile-generate late.c
}

early_warning () {
  fails cc "${flags[@]}" -fprofile-generate early.c 2>early.err
  contains early.err uninitialized
}

without_counters () {
  fails cc "${flags[@]}" late.c 2>idle.err
  contains idle.err maybe-uninitialized
}

check "a warning from optimised code is off" late_warning
check "a warning from the source stays" early_warning
check "without profiling both stay" without_counters
