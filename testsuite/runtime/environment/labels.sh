# shellcheck shell=bash
# COMPACTPROF_LABEL names a run, its forked children included.
. "$TEST_LIB/scenario.sh"

cc -O2 --coverage "$SRC/wander.c" -o wander
run ./wander
COMPACTPROF_LABEL='suite/one "é" %p' run ./wander wander
COMPACTPROF_LABEL=suite/two run ./wander fork

selects () {
  rm -f wander.gcda
  convert "${@:2}" prof.bin
  entry_counts "step=$1"
}
check "all runs by default" selects 17
check "a label is literal text, and survives clearenv" selects 5 --label 'suite/one "é" %p'
check "a child has its parent's" selects 7 --label suite/two
check "a pattern selects several" selects 12 --label 'suite/*'
