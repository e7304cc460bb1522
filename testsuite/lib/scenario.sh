# shellcheck shell=bash
# What every scenario script sources.  A command that fails outside `check` ends the scenario.
set -eEu -o pipefail
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: status $? from: $BASH_COMMAND" >&$log' ERR
ulimit -c 0
: "${PYTHON:=python3}"

# Results and the log have descriptors of their own, out of reach of a check's redirections.
exec {results}>&1 {log}>&2

## Reporting

# check NAME COMMAND...: one result.  COMMAND, often a function, runs in a subshell and fails at
# its first failing command.  (Bash exempts `! COMMAND` and the left of `&&`: use `fails`.)
check () {
  local name=$1${name_suffix:-} status
  shift
  set +e
  (set -e; "$@") {results}>&-
  status=$?
  set -e
  if [ $status = 0 ]; then echo "PASS: $name"; else echo "FAIL: $name"; fi >&$results
}

# unsupported REASON: report something that cannot be tested here, and go on.
unsupported () { echo "UNSUPPORTED: $1" >&$results; }

# require REASON COMMAND...: end the scenario as unsupported unless COMMAND succeeds.
require () {
  "${@:2}" >/dev/null 2>&1 || { unsupported "needs $1"; exit 0; }
}

is_native () { [ -z "$RUN" ]; }
gcc_at_least () { [ "$GCC_MAJOR" -ge "$1" ]; }

# can_link FLAG...: whether this toolchain builds and runs an empty program with these flags.
can_link () {
  echo 'int main (void) { return 0; }' | "$CC" "$@" -x c - -o can-link 2>/dev/null && run ./can-link
}

## Assertions

complain () { echo "$*" >&2; return 1; }

# equal GOT WANT
equal () { [ "$1" = "$2" ] || complain "got '$1', want '$2'"; }

# contains FILE REGEX and lacks FILE REGEX, with extended regular expressions.
contains () { grep -qE -- "$2" "$1" || complain "no '$2' in $1: $(head -c 2000 "$1")"; }
lacks () {
  [ -e "$1" ] || complain "no file $1"
  if grep -E -- "$2" "$1" >&2; then complain "'$2' is in $1"; fi
}

# exits_with STATUS COMMAND...
exits_with () {
  local status=0
  "${@:2}" || status=$?
  [ $status = "$1" ] || complain "status $status, want $1, from: ${*:2}"
}

# fails COMMAND...: it exits with a status from 1 to 125, so neither crashes nor is missing.
fails () {
  local status=0
  "$@" || status=$?
  ((status >= 1 && status <= 125)) || complain "status $status, want a failure, from: $*"
}

# silent COMMAND...: it succeeds and prints nothing.
silent () {
  local output
  output=$("$@" 2>&1) || complain "status $? from: $*: $output"
  equal "$output" ""
}

## Building, running and reading counts

# cc and cxx compile with the plugin, in the update mode that $UPDATE names, if any.
# UPDATE=libgcov leaves the plugin out.
cc () { with_plugin "$CC" "$@"; }
cxx () { with_plugin "$CXX" "$@"; }
with_plugin () {
  if [ -n "${inlining_seen:-}" ] && may_inline "$@"; then : >"$inlining_seen"; fi
  case ${UPDATE:-} in
    libgcov) "$@" ;;
    "") "$1" "$PLUGIN" "${@:2}" ;;
    *) "$1" "$PLUGIN" "-fplugin-arg-compactprof-update=$UPDATE" "${@:2}" ;;
  esac
}

# may_inline FLAG...: whether GCC, given these flags, inlines functions that it has instrumented.
may_inline () {
  local flag level=-O0
  for flag; do
    case $flag in
      -fno-inline) return 1 ;;
      -O*) level=$flag ;;
    esac
  done
  [ "$level" != -O0 ]
}

# run PROGRAM ARGUMENT...: start a program that $CC built.
run () { ${RUN:+"$RUN"} "$@"; }

# convert [ARGUMENT]...: convert quietly, by default every profile under the current directory.
convert () { [ "${UPDATE:-}" = libgcov ] || "$CONVERT" -q "$@"; }

# in_directory DIRECTORY COMMAND...: run COMMAND in DIRECTORY, which is made if need be.
in_directory () { (mkdir -p "$1"; cd "$1"; "${@:2}"); }

# await FILE: wait until another process has made FILE, or for a minute and then fail.
await () {
  local tries
  for ((tries = 0; tries < 600; tries++)); do
    [ ! -e "$1" ] || return 0
    sleep 0.1
  done
  complain "no file $1"
}

# no_gcda: libgcov wrote nothing under the current directory.
no_gcda () { equal "$(find . -name '*.gcda')" ""; }

# same_gcda [--order] [--ignore KIND]... WANT GOT: two .gcda files, or trees of them, agree.
same_gcda () { "$PYTHON" -S "$TEST_LIB/compare_gcda.py" "$@"; }

# stated_counts [--tag TAG] [FILE:LINE=COUNT]...: gcov, on every .gcno under the current directory,
# gives the counts in the arguments and in the sources' "count: N" (or "TAG: N") comments.
stated_counts () { "$PYTHON" -S "$TEST_LIB/stated_counts.py" "$@"; }

# entry_counts FUNCTION=COUNT...: the same for how often functions were entered.
entry_counts () { stated_counts --functions "$@"; }

# gcda_field FILE FIELD: print "runs" or "sum_max", or each function's counters of a kind.
gcda_field () { "$PYTHON" -S "$TEST_LIB/gcda.py" "$@"; }

# forget_runs: remove the profiles and .gcda files under the current directory.
forget_runs () { find . \( -name 'prof.bin*' -o -name '*.gcda' \) -delete; }

# enters "FUNCTION=COUNT..." COMMAND...: COMMAND, with no earlier runs, gives these entry counts.
enters () {
  forget_runs
  "${@:2}"
  convert
  # shellcheck disable=SC2086
  entry_counts $1
}

## Whole experiments.  TRAIN is a command that builds with cc or cxx and runs the result.

# in_each_mode COMMAND...: run COMMAND, which builds and then makes checks of its own, in each
# update mode, each in an empty directory.
in_each_mode () {
  local mode
  for mode in ${UPDATE_MODES:-thread atomic}; do
    UPDATE=$mode name_suffix=" ($mode)" in_directory "$(mktemp -d "$mode.XXXX")" "$@"
  done
}

# check_modes NAME COMMAND...: a check in each update mode, each in an empty directory.
check_modes () { in_each_mode check "$@"; }

# check_counts NAME TRAIN...: in each update mode, the profile has the counts the sources state.
check_counts () { check_modes "$1" train_for_stated_counts "${@:2}"; }
train_for_stated_counts () {
  "$@"
  [ "$UPDATE" = libgcov ] || no_gcda
  convert
  stated_counts
}

# check_against_libgcov NAME TRAIN...: in each update mode, the .gcda files equal libgcov's, but
# for the kinds in $IGNORE.  All builds use one directory, as its name enters some checksums.
# The order of first runs is compared if no command could inline, or if $ORDER is set.
check_against_libgcov () {
  local home mode inlining_seen
  home=$(mktemp -d "$PWD/oracle.XXXX")
  inlining_seen=$home/inlining-seen
  UPDATE=libgcov in_directory "$home/build" "${@:2}"
  mv "$home/build" "$home/libgcov"
  for mode in ${UPDATE_MODES:-thread atomic}; do
    UPDATE=$mode check "$1 ($mode)" in_directory "$home/build" train_for_comparison "${@:2}"
    mv "$home/build" "$(mktemp -d "$home/$mode.XXXX")"
  done
}
train_for_comparison () {
  local kind options=()
  for kind in ${IGNORE:-}; do options+=(--ignore "$kind"); done
  "$@"
  [ "$UPDATE" = libgcov ] || no_gcda
  convert
  if [ -n "${ORDER:-}" ] || [ ! -e "$inlining_seen" ]; then options+=(--order); fi
  same_gcda "${options[@]}" ../libgcov .
}
