# shellcheck shell=bash
# A fault in a loop that counts in registers loses at most that pass, and never the fact that it ran.
. "$TEST_LIB/scenario.sh"

body=register-loop.c:$(grep -n '/\* body \*/' "$SRC/register-loop.c" | cut -d: -f1)

# body_runs RANGE STATUS COUNT...
body_runs () {
  forget_runs
  exits_with "$2" run ./app "${@:3}"
  convert
  stated_counts "$body=$1"
}

checks () {
  cc -O3 --coverage -fopt-info-vec-optimized=report -c "$SRC/register-loop.c"
  "$CC" -c "$SRC/overrun.c"
  "$CC" --coverage overrun.o register-loop.o -o app
  # A loop that updated memory in each iteration could not be.
  check "the loop is vectorised" contains report 'loop vectorized'
  check "whole passes are exact" body_runs 1300 0 1000 300
  check "passes before the fault are kept" body_runs "1300..1300 + 16385" 3 1000 300 99999
  check "the pass with the fault shows that the body ran" body_runs 1..16385 3 99999
}
in_each_mode checks
