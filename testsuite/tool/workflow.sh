# shellcheck shell=bash
# run, reset, flags, and the help in its three forms.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
build_app
export TMPDIR="$PWD/50% temporary"
mkdir "$TMPDIR"

fresh_run () {
  run ./app e 100
  convert
  # shellcheck disable=SC2016
  exits_with 7 tool run -o kept.bin -- sh -c '$RUN ./app e 3; $RUN ./app o 4; echo output; exit 7' >output 2>summary
  equal "$(cat output)" output
  contains summary "wrote 3 .gcda files from 2 runs"
  entry_counts main=2 even_step=3 odd_step=4
  equal "$(query 'r["runs"]' show kept.bin)" 2
  silent tool run -q --add ${RUN:+"$RUN"} ./app e 1 --add
  entry_counts main=3 even_step=4
  equal "$(ls -A "$TMPDIR")" ""
}
afresh "run converts only its own runs, and keeps the status" fresh_run

run_failures () {
  refused 127 "absent: cannot run" run -- ./absent
  refused 126 "main.c: cannot run" run -- ./main.c
  refused 125 "wrote no profile" run -- true
  # shellcheck disable=SC2016
  exits_with 143 tool run -q -- sh -c '$RUN ./app e 3; kill $PPID; exec sleep 60'
  entry_counts even_step=3
  refused 125 "the profile is kept in" run --output-dir main.c/below -- ${RUN:+"$RUN"} ./app e 5
  convert "$TMPDIR"
  entry_counts even_step=5
  rm -r "${TMPDIR:?}"/*
}
afresh "run passes signals on, and keeps what it could not convert" run_failures

reset () {
  mkdir -p scratch/tree/{deep,other}
  train scratch/outside e 1
  train scratch/tree/prof.bin e 1
  train scratch/tree/deep/named e 1
  cd scratch/tree
  touch x.gcda prof.bin.uid5 prof.bin.fold0 deep/named.live.0123456789abcdef x.gcno photo.uid5 data.bin
  echo "another program's file" >other/prof.bin
  ln -s .. link
  equal "$(query 'len(r["files"])' reset --dry-run . 2>/dev/null)" 6
  tool reset . >../summary 2>/dev/null
  contains ../summary "^deleted 5 profile files and 1 .gcda file$"
  equal "$(find . -type f | sort | xargs)" "./data.bin ./other/prof.bin ./photo.uid5 ./x.gcno"
  [ -e ../outside ]
}
afresh "reset deletes our files and no others" reset

flags () {
  equal "$(tool flags --cc "$CC")" "-fplugin=$(realpath "$BUILD")/compactprof.so"
  equal "$(query 'r["plugin"]' flags --cc "env '$CC'")" "$(realpath "$BUILD")/compactprof.so"
  refused 1 "absent-cc: cannot be run" flags --cc absent-cc
}
check "flags finds the plugin in a build tree" flags

# offered WORD...: what Bash completion offers for the last word.
offered () {
  # shellcheck source=tool/dist/compactprof.bash
  . "$TOP/tool/dist/compactprof.bash"
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _compactprof "$1" "${*: -1}" "${*: -2:1}"
  echo "${COMPREPLY[*]}"
}

completion () {
  equal "$(offered "$COMPACTPROF" s)" "scale subtract show"
  equal "$(offered "$COMPACTPROF" merge --pr)" "--prune"
  equal "$(offered "$CONVERT" --pr)" "--prefix-map="
  equal "$(offered "$COMPACTPROF" order --format = g)" gold
  equal "$(offered "$COMPACTPROF" run -- ls --a)" ""
}
check "Bash completes commands, options and values" completion

documented () {
  local command option
  tool --version >version
  contains version '^compactprof [0-9.]+$'
  sed 's/\\-/-/g' "$TOP/doc/compactprof.1" >manual
  test -n "$(offered "$COMPACTPROF" "")"
  for command in $(offered "$COMPACTPROF" ""); do
    tool "$command" --help >help
    contains help "^Examples?:"
    contains manual "^\\.SS.*$command"
    test -n "$(offered "$COMPACTPROF" "$command" --)"
    for option in $(offered "$COMPACTPROF" "$command" --); do contains manual "${option%=}"; done
  done
}
check "every command has examples, and every option is in the manual" documented
