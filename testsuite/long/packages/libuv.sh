# shellcheck shell=bash
# Threads, signals, forks and spawned children.  No test that uses the network is run.
. "$SRC/lib.bash"

build () {
  cmake -S . -B out -DBUILD_TESTING=ON
  make -C out uv_run_tests
}

run_tests () {
  local name as_user=()
  local wanted='^(async|barrier|condvar|semaphore|thread|fork|spawn|signal|we_get|process_title)'
  # Its driver is not for root.
  if ((EUID == 0)); then
    chown -R nobody .
    as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
  fi
  for name in $("${as_user[@]}" out/uv_run_tests --list | awk '{ print $1 }' | grep -E "$wanted" |
    grep -vE 'tcp|info|multiple_event_loops'); do
    try "$name" env UV_TEST_TIMEOUT_MULTIPLIER=10 "${as_user[@]}" out/uv_run_tests "$name"
  done
}

compare_builds libuv1 50
