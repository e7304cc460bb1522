# shellcheck shell=bash
# Options that add checks of their own, or wipe registers and stacks, leave the counts as libgcov's.
. "$TEST_LIB/scenario.sh"

train () {
  cc -O2 -fprofile-generate -fchecking=2 "$@" "$SRC/kinds.c" "$SRC/targets.c" -o app
  run ./app 40
}
for flags in -fhardened -fzero-call-used-regs=all -fstrub=internal -fharden-control-flow-redundancy \
  "-fharden-compares -fharden-conditional-branches" -ftrivial-auto-var-init=pattern; do
  # shellcheck disable=SC2086
  if can_link -O2 $flags; then check_against_libgcov "$flags" train $flags; fi
done
