# shellcheck shell=bash
# A unit that is disabled, or uses transactional memory, is libgcov's.
. "$TEST_LIB/scenario.sh"

echo 'int shared; int main (void) { shared++; }' >main.c

by_libgcov () {
  forget_runs
  cc "$@" --coverage main.c -o app 2>messages
  run ./app
  test ! -e prof.bin
  entry_counts main=1
}
check "disable" by_libgcov -fplugin-arg-compactprof-disable
check "disable with LTO" by_libgcov -fplugin-arg-compactprof-disable -O2 -flto

require "-fgnu-tm" can_link -fgnu-tm
check "-fgnu-tm" by_libgcov -fgnu-tm
check "-fgnu-tm gets a note" contains messages 'note:.*libgcov'
