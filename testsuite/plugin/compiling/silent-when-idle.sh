# shellcheck shell=bash
# On commands that do no profiling, the plugin prints nothing and changes nothing.
. "$TEST_LIB/scenario.sh"

echo 'int main (int argc, char **argv) { return argc > 5 && argv[1]; }' >main.c
echo 'static inline int twice (int x) { return 2 * x; }' >header.h
echo 'int table[] = { 1, 2 };' >data.c
echo '.data' >empty.S
: >empty.c

# unchanged OUTPUT ARGUMENT...
unchanged () {
  "$CC" "${@:2}" -o "stock-$1"
  silent cc "${@:2}" -o "$1"
  cmp "stock-$1" "$1"
}
check "no profiling flag" unchanged main.o -O2 -c main.c
check "an -flto program with no profiling flag" \
  unchanged lto -O2 -flto -Wl,--build-id=none,-s main.c
check "preprocessing" unchanged main.i --coverage -E main.c
check "assembly" unchanged empty.o --coverage -c empty.S
check "a link" unchanged app --coverage main.o
check "-ftest-coverage alone" unchanged notes.o -ftest-coverage -c main.c
check "an empty unit" unchanged nothing.o --coverage -c empty.c
check "a unit without functions" unchanged data.o -fprofile-generate -c data.c
check "-fsyntax-only" silent cc --coverage -fsyntax-only main.c

precompiled () {
  silent cc -O2 --coverage -x c-header header.h -o header.h.gch
  echo '#include "header.h"
int main (void) { return twice (0); }' >user.c
  cc -O2 --coverage -Werror=invalid-pch -H user.c -o user 2>included
  contains included '^! .*header.h.gch'
  enters main=1 run ./user
}
check "a precompiled header is made and used" precompiled

broken_source () {
  echo 'int f (int x) { return x ? y : 1; }' >broken.c
  fails "$CC" --coverage -c broken.c 2>want
  fails cc --coverage -c broken.c 2>got
  diff want got
}
check "errors in the source are GCC's own" broken_source
