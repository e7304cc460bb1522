# shellcheck shell=bash
# Warnings from optimised code are as in a build with libgcov.
. "$TEST_LIB/scenario.sh"

# rejected WARNING SOURCE FLAG...
rejected () {
  echo "$2" >bug.c
  fails "$CC" -O2 --coverage "${@:3}" -c bug.c 2>theirs
  contains theirs "Werror=$1"
  fails cc -O2 --coverage "${@:3}" -c bug.c 2>ours
  contains ours "Werror=$1"
}
check "an index out of bounds" rejected array-bounds \
  'int f (int c) { int a[4] = { 1, 2, 3, 4 }; return a[5] + c; }' -Werror=array-bounds
check "an overflow, after inlining" rejected stringop-overflow \
  'char a[4]; static void fill (int n) { __builtin_memset (a, 1, n); } void f (void) { fill (9); }' \
  -Werror
check "a variable that is never set" rejected uninitialized \
  'int f (void) { int value; return value; }' -Wall -Werror
check "one that may not be" rejected maybe-uninitialized \
  'int next (void); int f (int c) { int v; if (c) v = next (); next (); return next () ? v : 0; }' \
  -Wall -Werror
