# shellcheck shell=bash
# reset, flags, and the help in its three forms.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
build_app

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

saved_profiles () {
  build_app
  run ./app e 1
  train named.bin e 1
  convert
  mkdir saved
  touch prof.bin.uid5
  cp prof.bin* saved
  cp prof.bin copy.bin
  ln prof.bin link.bin
  mv named.bin renamed.bin
  tool merge -q -o merged.bin prof.bin 2>/dev/null
  tool run -q -o kept.bin ${RUN:+"$RUN"} ./app e 1
  tool reset . 2>notes
  contains notes "copy.bin: was saved here"
  equal "$(find . -name '*.bin*' -o -name '*.gcda' -o -name '.?*' | sort | xargs)" \
    "./copy.bin ./kept.bin ./link.bin ./merged.bin ./renamed.bin ./saved/prof.bin ./saved/prof.bin.uid5"
  run ./app e 1
  mv ../saving ../moved
  tool reset -q ../moved
  test ! -e prof.bin
}
check "reset keeps the profiles that someone saved" in_directory saving saved_profiles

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
