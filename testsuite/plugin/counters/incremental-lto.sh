# shellcheck shell=bash
# A link that takes some of its code from GCC's cache counts as one that compiles it all.
. "$TEST_LIB/scenario.sh"

require "GCC 15" gcc_at_least 15

train () {
  local unit flags=(-O2 -fprofile-generate -flto -flto-partition=1to1 -frandom-seed=1)
  for unit in kinds targets idle; do cc "${flags[@]}" -c "$SRC/$unit.c"; done
  mkdir cache
  cc "${flags[@]}" -flto-incremental=cache kinds.o targets.o idle.o -o app
  echo 'int added (int x) { return x ? 1 : 2; }' | cat "$SRC/idle.c" - >idle.c
  cc "${flags[@]}" -c idle.c
  cc "${flags[@]}" -flto-incremental=cache kinds.o targets.o idle.o -o app
  run ./app 40
}
check_against_libgcov "after an edit" train
