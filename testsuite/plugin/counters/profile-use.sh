# shellcheck shell=bash
# -fprofile-use makes the same code from our profile as from libgcov's, without a word.
. "$TEST_LIB/scenario.sh"

optimise () {
  forget_runs
  cc -O2 -fprofile-generate -c "$SRC/kinds.c" "$SRC/targets.c"
  "$CC" -fprofile-generate kinds.o targets.o -o app
  run ./app 5000
  convert
  silent "$CC" -O2 -Wall -fprofile-use -S "$SRC/kinds.c" "$SRC/targets.c"
  cat kinds.s targets.s >"$UPDATE.s"
}
same_code () {
  optimise
  diff libgcov.s "$UPDATE.s"
  same_gcda --address-mask 0xff libgcov.gcda.saved kinds.gcda
}
UPDATE=libgcov optimise
cp kinds.gcda libgcov.gcda.saved
check "the profile marks hot code" contains libgcov.s '\.text\.hot'
UPDATE=thread check "same code and alignments (thread)" same_code
UPDATE=atomic check "same code and alignments (atomic)" same_code
