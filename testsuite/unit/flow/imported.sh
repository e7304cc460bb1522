# shellcheck shell=bash
# A profile imported from .gcda files is scaled along the graphs in its .gcno files.
. "$TEST_LIB/scenario.sh"
. "$SRC/judges.bash"

scale () {
  "$COMPACTPROF" scale -q -s "$1" stock.bin -o scaled.bin 2>scale.err
  convert --force scaled.bin
}

with_notes () {
  local factor
  for factor in 0.37 0.002; do
    scale $factor
    equal "$(cat scale.err)" ""
    accepted "$@" -O2 -fno-profile-values -fno-vpt
    no_negative_count
  done
  entry_counts main=1
}

with_notes_and_values () {
  scale 0.37
  equal "$(cat scale.err)" ""
  accepted "$@" -O2
}

# unusable_notes COMMAND...: after COMMAND spoils the .gcno file, only a fraction gives a warning.
unusable_notes () {
  "$@"
  scale 3
  equal "$(cat scale.err)" ""
  scale 0.37
  contains scale.err fprofile-correction
  accepted "$CC" "$SRC/shapes.c" -O2 -fprofile-correction
}

train () {
  "$@" -O2 -ftest-coverage -c
  "$1" --coverage shapes.o -o app
  run ./app
  "$COMPACTPROF" import -q . -o stock.bin
}

arcs_only () { train "$@" -fprofile-arcs; with_notes "$@"; }
values () { train "$@" -fprofile-generate; with_notes_and_values "$@"; }

check "C" in_directory c arcs_only "$CC" "$SRC/shapes.c"
check "C++" in_directory cxx arcs_only "$CXX" "$SRC/shapes.cc"
check "value sites" in_directory values values "$CC" "$SRC/shapes.c"
check "a truncated .gcno file" in_directory values unusable_notes truncate -s 301 shapes.gcno
check "no .gcno file" in_directory values unusable_notes rm shapes.gcno
