# shellcheck shell=bash
# Where the profile goes: by default, by COMPACTPROF_FILE's patterns, and by GCOV_PREFIX.
. "$TEST_LIB/scenario.sh"

home=$PWD
cc -O2 --coverage -c "$SRC/wander.c"
"$CC" --coverage wander.o -o app

# lands_in PATH [VARIABLE=VALUE]... [-- ARGUMENT]: a run, from a directory of its own, writes
# PATH and nothing else.  PID in PATH stands for the process.
lands_in () {
  local path=$1 pid
  shift
  rm -rf out prof.bin wander.gcda
  while [ $# -gt 0 ] && [ "$1" != -- ]; do export "${1?}"; shift; done
  pid=$(in_directory out run ../app "${@:2}")
  path=${path//PID/$pid}
  equal "$(find . -type f ! -name .prof.bin.da \( -path './out/*' -o -name 'prof.bin*' \))" "./$path"
  unset GCOV_PREFIX GCOV_PREFIX_STRIP
  convert "$path"
  # A run's prefix moves its .gcda file too, as with libgcov.
  find out -name wander.gcda -exec mv {} . \;
  entry_counts step=5
}

depth=$(tr -cd / <<<"$home" | wc -c)
check "the compiler's directory" lands_in prof.bin
check "an empty COMPACTPROF_FILE" lands_in prof.bin COMPACTPROF_FILE=
check "a relative path" lands_in out/mine COMPACTPROF_FILE=mine
check "missing directories, spaces, non-ASCII" lands_in "out/a b/é/p" \
  "COMPACTPROF_FILE=$home/out/a b/é/p"
check "%p, %h, %b and %%" lands_in "out/PID-$(uname -n)-app-%p" COMPACTPROF_FILE=%p-%h-%b-%%p
check "%q, whose value is not expanded" lands_in "out/x/%p-.bin" \
  'COMPACTPROF_FILE=%q{A}-%q{UNSET}.bin' A=x/%p AB=no
check "GCOV_PREFIX" lands_in "out/moved$home/prof.bin" GCOV_PREFIX="$home/out/moved"
check "a relative GCOV_PREFIX, with GCOV_PREFIX_STRIP" \
  lands_in "out/moved/${home##*/}/prof.bin" GCOV_PREFIX=moved/ GCOV_PREFIX_STRIP=$((depth - 1))
check "GCOV_PREFIX_STRIP alone, past the end" lands_in out/prof.bin GCOV_PREFIX_STRIP=99
check "%p in GCOV_PREFIX" lands_in out/PID/prof.bin GCOV_PREFIX=%p GCOV_PREFIX_STRIP=99
check "GCOV_PREFIX leaves COMPACTPROF_FILE alone" \
  lands_in out/mine COMPACTPROF_FILE=mine GCOV_PREFIX=moved
check "chdir, clearenv, a new title and closed descriptors" \
  lands_in out/app-here 'COMPACTPROF_FILE=%b-%q{A}' A=here -- wander

child_has_its_own () {
  forget_runs
  COMPACTPROF_FILE=forked/%p run ./app fork
  equal "$(find forked -type f | wc -l)" 2
  convert forked/*
  entry_counts step=7
}
check "%p in a forked child" child_has_its_own

conversion_moves () {
  forget_runs
  run ./app
  GCOV_PREFIX=$home/converted GCOV_PREFIX_STRIP=$depth convert prof.bin
  equal "$(find . -name '*.gcda')" ./converted/wander.gcda
}
check "GCOV_PREFIX moves the .gcda files at conversion" conversion_moves

# bad_pattern PATTERN: one line names the variable, and the run is kept somewhere.
bad_pattern () {
  forget_runs
  COMPACTPROF_FILE=$1 run ./app 2>messages
  equal "$(wc -l <messages)" 1
  contains messages COMPACTPROF_FILE
}
check "an unknown pattern is reported" bad_pattern prof.bin%z
check "an unclosed %q is reported" bad_pattern 'prof.bin%q{A'
check "an overlong path is reported" bad_pattern "$(printf 'long/%.0s' {1..2000})"
