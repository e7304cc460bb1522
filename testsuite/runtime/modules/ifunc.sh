# shellcheck shell=bash
# Code that an IFUNC resolver runs, in any unit, is counted before threads are set up.
. "$TEST_LIB/scenario.sh"

echo 'int use_resolved (void); int main (void) { return use_resolved () != 11; }' >main.c
main=$PWD/main.c
flags=(-fprofile-generate -ftest-coverage)

program () {
  cc "$@" "${flags[@]}" "$main" "$SRC/resolver.c" "$SRC/probe.c" -o app
  run ./app
}
check_counts "PIE" program -O2 -fPIE -pie
check_counts "static -O0" program -O0 -static
if can_link -fPIE -static-pie; then
  check_counts "static PIE" program -O2 -fPIE -static-pie
else
  unsupported "needs -static-pie"
fi
check_counts "static LTO" program -O2 -static -flto

library () {
  cc -O2 "${flags[@]}" -fPIC -shared "$SRC/resolver.c" "$SRC/probe.c" -Wl,-z,now -o libresolver.so
  cc -O2 "${flags[@]}" "$main" -L. -lresolver -Wl,-rpath,"$PWD" -o app
  run ./app
}
check_counts "shared library" library
