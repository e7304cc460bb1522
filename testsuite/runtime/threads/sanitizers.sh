# shellcheck shell=bash
# A sanitizer and profiling share a process, with no report and exact counts.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native

# Sanitizers of older GCCs cannot cope with today's kernels' address randomisation.
run () { setarch --addr-no-randomize "$@"; }

train () {
  cc "$@" -fprofile-generate -ftest-coverage -pthread "$SRC/sanitized.c" -o app
  ASAN_OPTIONS=detect_leaks=0 silent run ./app
}
for sanitizer in thread address,undefined; do
  if can_link -fsanitize=$sanitizer; then
    check_counts "$sanitizer -O0" train -O0 -fsanitize=$sanitizer
    check_counts "$sanitizer -O2" train -O2 -fsanitize=$sanitizer
  else
    unsupported "needs -fsanitize=$sanitizer"
  fi
done
