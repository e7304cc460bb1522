# shellcheck shell=bash
# What killed programs of release 0.1.0 left gives the .gcda files that its own tool made, and a
# new program that finds such a profile adds to it.  version-1/record made the files.
. "$TEST_LIB/scenario.sh"

unpack () {
  rm -rf "$1" got
  tar -xzf "$SRC/version-1/killed.tar.gz" "./$1"
}

# as_before CASE [INPUT]
as_before () {
  rm -rf got
  silent convert --force --prefix-map "/srv/sample=$PWD/got" "${2:-$1/prof.bin}"
  cmp "$1/expected/killed.gcda" got/killed.gcda
}

converts_twice () {
  unpack "$1"
  as_before "$1"
  as_before "$1"
}
for case in at-once after-dump after-reset several atomic; do
  check "side files convert as before: $case" converts_twice $case
done

upgraded () {
  unpack several
  "$COMPACTPROF" merge -o several/prof.bin several/prof.bin
  equal "$(echo several/prof.bin*)" several/prof.bin
  as_before several
  convert --force --label wk --prefix-map "/srv/sample=$PWD/got" several/prof.bin
  equal "$(gcda_field got/killed.gcda runs)" 1
}
check "merging in place takes them in, with their labels" upgraded

echo 'int main (void) { return 0; }' > new.c
cc --coverage -c new.c
cc --coverage new.o -o new

found_by_new_program () {
  unpack several
  cp several/prof.bin before.bin
  COMPACTPROF_FILE=several/prof.bin silent run ./new
  COMPACTPROF_FILE=several/prof.bin silent run ./new
  cmp before.bin several/prof.bin
  as_before several
  equal "$(gcda_field new.gcda runs)" 2
  rm new.gcda
  "$COMPACTPROF" merge -o several/prof.bin several/prof.bin
  COMPACTPROF_FILE=several/prof.bin silent run ./new
  lacks <(ls several) extra
  as_before several
  equal "$(gcda_field new.gcda runs)" 3
}
check "a new program loses neither the old runs nor its own" found_by_new_program

concatenated () {
  rm -f new.gcda
  COMPACTPROF_FILE=new.bin run ./new
  cat "$SRC/version-1/folded.bin" new.bin "$SRC/version-1/folded.bin" > both.bin
  convert --force --prefix-map "/srv/sample=$PWD/got" both.bin
  equal "$(gcda_field new.gcda runs) $(gcda_field got/sample.gcda runs)" "1 8"
}
check "a newer profile may be joined to an old one" concatenated

forgotten () {
  unpack at-once
  rm at-once/prof.bin new.gcda
  COMPACTPROF_FILE=at-once/prof.bin run ./new
  convert --force --prefix-map "/srv/sample=$PWD/got" at-once/prof.bin 2> messages
  contains messages 'skipped 1 side file'
  [ ! -e got ]
}
check "those of a deleted profile are left out" forgotten

# damaged STATUS REGEX COMMAND...: the command changes old.bin, which ends with an appended run.
damaged () {
  cp "$SRC/version-1/folded.bin" old.bin
  "${@:3}"
  exits_with "$1" convert --force --prefix-map "/srv/sample=$PWD/got" old.bin 2> messages
  contains messages "old\\.bin: .*$2"
  convert --skip-damaged --force --prefix-map "/srv/sample=$PWD/got" old.bin
  equal "$(gcda_field got/sample.gcda runs)" 3
}
spoil_end () { printf spoilt | dd of=old.bin bs=1 seek=$(($(stat -c %s old.bin) - 20)) conv=notrunc; }
check "a torn record in format 1 is a warning" damaged 0 'skipped torn record' truncate -s -10 old.bin
check "a changed one is an error" damaged 1 'fails its checksum' spoil_end
