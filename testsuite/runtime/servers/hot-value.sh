# shellcheck shell=bash
# A value that becomes hot after a flush keeps its whole count, though its site is full.
. "$TEST_LIB/scenario.sh"

# keeps STEPS SIGNAL TOTAL: the steps are e for a failed exec, d for a dump and r for a reset.
keeps () {
  forget_runs
  exits_with $(($2 ? 128 + $2 : 0)) run ./hot-value "$1" "$2"
  convert
  gcda_field hot-value.gcda top-value >site
  contains site "^-?$3 .* 65536 30000( |\$)|^-?$3 1 65536 30000\$"
}

checks () {
  cc -O2 -fprofile-generate "$SRC/hot-value.c" -o hot-value
  for signal in 0 9; do
    check "after a failed exec, signal $signal" keeps e $signal 130000
    check "after a dump and a reset, signal $signal" keeps dr $signal 130000
    check "after a reset, signal $signal" keeps r $signal 30000
  done
}
in_each_mode checks
