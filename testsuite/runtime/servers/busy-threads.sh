# shellcheck shell=bash
# Threads that are busy during an exit, a dump or a reset leave a profile that GCC accepts.
. "$TEST_LIB/scenario.sh"
. "$SRC/server.bash"

endings () {
  build_server
  check "busy at exit" at_random_moments exit 0
  check "busy at a dump" at_random_moments dump 137
  check "busy at a reset" at_random_moments reset 0
}
in_each_mode endings
