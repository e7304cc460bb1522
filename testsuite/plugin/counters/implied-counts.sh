# shellcheck shell=bash
# Counts that follow from their neighbours' have no increment of their own, and stay exact.
. "$TEST_LIB/scenario.sh"

train () {
  cc -fprofile-generate -fno-early-inlining -fchecking=2 "$@" "$SRC/implied.c" -o app
  run ./app
}
for flags in -O1 -O2 "-O3 -fPIC" -Os; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train $flags
done

# The load that faults lies between the entry of `look` and the branches that have counters.
faults () {
  cc -O2 --coverage -fno-early-inlining "$SRC/implied.c" -o app
  exits_with 3 run ./app fault
  convert
  entry_counts look=1 odd=0 even=0
}
check_modes "a fault between two counts" faults

# increments FUNCTION: how many it has, in an atomic build for x86-64.
increments () { sed -n "/^$1:/,/\.size/p" implied.s | grep -c 'lock incq'; }
are_left_out () {
  UPDATE=atomic cc -O2 -fprofile-generate -fno-early-inlining -S "$SRC/implied.c"
  equal "$(increments choose)" 2
  equal "$(increments look)" 3
}
if [ "$TARGET_ARCH" = x86_64 ]; then
  check "increments are left out, but not across a load" are_left_out
fi
