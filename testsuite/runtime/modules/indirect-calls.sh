# shellcheck shell=bash
# Indirect calls name targets in other modules, even when another takes over their address.
. "$TEST_LIB/scenario.sh"

. "$SRC/build.bash"

# libgcov needs its variable for the current call to be shared, so nothing is hidden here.
train () {
  local name
  for name in linked loaded other; do
    cc -O2 -fPIC -fprofile-generate -DNAME=$name -shared "$SRC/library.c" -o lib$name.so
  done
  host -fprofile-generate -rdynamic
  run ./host indirect_calls
}
check_against_libgcov "three libraries" train

# In a program that is not PIE, a library function's address is an entry of the program's PLT.
through_plt () {
  echo 'int doubled (int), negated (int), apply_elsewhere (int (*) (int), int);
int main (void) { int (*volatile f) (int) = doubled;
  return f (f (0)) + apply_elsewhere (negated, 0) - 1; }' >main.c
  cc -O2 -fPIC -fprofile-generate -shared "$TOP/testsuite/plugin/counters/targets.c" -o libtargets.so
  cc -O2 -fno-PIE -no-pie -fprofile-generate main.c -L. -ltargets -Wl,-rpath,"$PWD",-z,lazy -o app
  run ./app
}
check_against_libgcov "targets behind a PLT" through_plt
