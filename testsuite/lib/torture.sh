# shellcheck shell=bash
# Judging one program that was not written for this suite, against a stock instrumented build.

# The warnings in FILE, without the places that inlining may move.
warnings_in () { grep -o 'warning: .*' "$1" | grep -oE '\[-W[^]]*\]$' | sort -u || true; }
new_warnings () { comm -13 <(warnings_in stock-messages) <(warnings_in messages); }

# build_in_place SOURCE FLAG...: leave the program (or with -c, the object) and the messages.
build_in_place () {
  local driver=cxx
  case $1 in *.c) driver=cc ;; esac
  rm -rf program prof.bin ./*.gcda
  (ulimit -t 60; $driver -fprofile-generate -Wall -Wextra "${@:2}" "$1" -lm -o program 2>messages)
}

train_into () {
  rm -rf "$1" prof.bin
  mkdir "$1"
  # The limit is on CPU time, so that a busy machine fails nothing.
  (ulimit -t "${RUN_SECONDS:-10}"; timeout 120 ${RUN:+"$RUN"} ./program >"$1/output"; exit) 2>/dev/null &&
    convert . && mv ./*.gcda "$1"
}

builds_as_stock () {
  build_in_place "$@" -fchecking=2 || complain "$(tail -n 30 messages)"
  [ -n "$(new_warnings)" ] || return 0
  # libgcov's counters hide some warnings that a plain build gives.
  UPDATE=libgcov in_directory plain build_in_place "$(realpath "$1")" \
    "${@:2}" -fno-profile-arcs -fno-profile-values
  cat plain/messages >>stock-messages
  equal "$(new_warnings)" ""
}

counts_as_stock () {
  builds_as_stock "$@"
  RUN_SECONDS=60 train_into got
  if cmp -s want/output again/output; then cmp want/output got/output; fi
  if may_inline "$@"; then same_gcda want got; else same_gcda --order want got; fi
}

# judge NAME COMMAND... and pass_over NAME report on one program, and keep count in a file, which
# outlives a subshell.
tally=$PWD/tally
judge () { echo judged >>"$tally"; check "$@"; }
pass_over () { echo unsupported >>"$tally"; unsupported "$1"; }

# few_unsupported PERCENT: programs were judged, and only so many passed over (a small slice
# is allowed two, unless PERCENT is 0).
few_unsupported () {
  local all judged
  all=$(wc -l <"$tally")
  judged=$(grep -c judged "$tally")
  ((($1 > 0 && all - judged <= 2) || (all - judged) * 100 <= all * $1)) || complain "judged $judged of $all"
}
check_few_unsupported () { check "at most $1% of the programs are unsupported" few_unsupported "$1"; }

# judge_compilation NAME SOURCE FLAG...: no error, and no new kind of warning.
judge_compilation () {
  UPDATE=libgcov build_in_place "${@:2}" -c -fchecking=2 || { pass_over "$1"; return; }
  mv messages stock-messages
  judge "$1" builds_as_stock "${@:2}" -c
}

# judge_program NAME SOURCE FLAG...: the same, and equal output and counts.  A program that fails
# with libgcov, or whose counts vary from run to run, is unsupported.
judge_program () {
  if UPDATE=libgcov build_in_place "${@:2}" && UPDATE=libgcov train_into want &&
    UPDATE=libgcov train_into again &&
    { diff -rq want again >/dev/null || same_gcda --order want again; }
  then
    mv messages stock-messages
    judge "$1" counts_as_stock "${@:2}"
  else
    pass_over "$1"
  fi
}

# judge_random SEED EXTENSION FLAG...: the same for a generated program, in C (c) or C++ (cc).
judge_random () {
  "$PYTHON" -S "$TEST_LIB/random_program.py" "$1" >"random.$2"
  judge_program "seed $1 as .$2, ${*:3}${UPDATE:+ ($UPDATE)}" "random.$2" "${@:3}"
}
