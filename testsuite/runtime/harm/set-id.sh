# shellcheck shell=bash
# A program that has gained rights does not let its caller choose what it writes.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native
echo '#include <unistd.h>
int main (void) { return getgid () == getegid (); }' >main.c

build () {
  cc --coverage "$@" main.c -o app
  chgrp 54321 app && chmod g+s app
}
can_gain_rights () { build && ./app; }
require "root, and set-id programs" can_gain_rights

ignores_variables () {
  build "$@"
  enters main=1 env COMPACTPROF_FILE="$PWD/chosen" GCOV_PREFIX="$PWD/chosen" ./app
  equal "$(find . -name 'chosen*')" ""
}
check "dynamic" ignores_variables
check "static" ignores_variables -static
if can_link -static-pie; then check "static PIE" ignores_variables -static-pie; fi
