# shellcheck shell=bash
# A kill at any moment loses nothing and repeats nothing.
. "$TEST_LIB/scenario.sh"
. "$SRC/server.bash"

endings () {
  build_server
  check "threads" at_random_moments kill 137 counts_served_requests
  check "threads, during flushes" at_random_moments flushing 137 counts_served_requests
  check "processes" at_random_moments forking 137 counts_served_requests
  check "threads, busy at exit" at_random_moments exit 0
}
in_each_mode endings
