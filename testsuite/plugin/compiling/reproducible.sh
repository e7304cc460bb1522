# shellcheck shell=bash
# An object depends on the command line alone, as ccache and -fcompare-debug expect.
. "$TEST_LIB/scenario.sh"

flags=(-O2 -fprofile-generate -frandom-seed=1)
kinds=$SRC/../counters/kinds.c

repeatable () {
  cc "${flags[@]}" -c "$kinds"
  mv kinds.o first
  COMPACTPROF_FILE=elsewhere COMPACTPROF_CONTINUOUS=1 GCOV_PREFIX=moved \
    cc "${flags[@]}" --param ggc-min-expand=0 --param ggc-min-heapsize=4096 -c "$kinds"
  cmp first kinds.o
  equal "$(echo *)" "first kinds.o"
}
check_modes "other variables and garbage collections, same object" repeatable
check_modes -fcompare-debug silent cc "${flags[@]}" -fcompare-debug -c "$kinds" \
  "$SRC/../loops/shapes.c"
