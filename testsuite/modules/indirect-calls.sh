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
