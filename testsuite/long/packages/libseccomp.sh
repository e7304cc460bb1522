# shellcheck shell=bash
# An instrumented library installs filters, for instrumented tests.
. "$SRC/lib.bash"

live_tests () { awk '/^[0-9]/ { print $1, $3 }' tests/*-live-*.tests; }

build () {
  # The package has gperf's output.
  GPERF=false ./configure --disable-static --disable-dependency-tracking
  touch src/syscalls.perf src/syscalls.perf.c
  make -C src
  live_tests | cut -d ' ' -f 1 | sort -u | xargs make -C tests
}

# The statuses are those that the package's own driver expects.
run_tests () {
  local name action
  declare -A statuses=([KILL]=159 [KILL_PROCESS]=159 [ALLOW]=160 [TRAP]=161 [ERRNO]=163)
  while read -r name action; do
    # shellcheck disable=SC2016
    try "$name $action" sh -c '"$0" "$1"; test $? = "$2"' "tests/$name" "$action" "${statuses[$action]}"
  done < <(live_tests)
}

compare_builds libseccomp 3
