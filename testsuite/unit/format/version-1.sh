# shellcheck shell=bash
# A profile in format version 1 stays readable.  It holds four runs of fuzz/sample.c, built by
# GCC 12.2 into two binaries: three folded, with a receipt and the loss of a torn record, and one
# appended.  The counts are libgcov's for the same runs, but for the address under "ior".
. "$TEST_LIB/scenario.sh"

cp "$SRC/version-1/folded.bin" prof.bin
convert_here () { convert --force --prefix-map "/srv/sample=$PWD" "$@" 2> messages; }

# fields UNIT FIELD...
fields () {
  local field
  for field in "${@:2}"; do echo "$field $(gcda_field "$1.gcda" "$field" | paste -sd ,)"; done
}

whole () {
  convert_here "$1"
  equal "$(wc -l < messages)" 1
  contains messages '1 torn record'
  equal "$(fields sample runs sum_max arcs interval pow2 top-value indirect-call average ior first-run)" "\
runs 4
sum_max 66
arcs 4 66 4,35,31
interval 0 0 35 0
pow2 14 21
top-value 35 5 1 7 2 7 3 7 4 7 5 7 35 5 1 7 2 7 3 7 4 7 5 7,31 5 1 3 2 7 3 7 4 7 5 7
indirect-call 66 2 743188381 35 1014919898 31
average 105 35
ior 96755681062944
first-run 1,2,3"
  equal "$(fields idle runs sum_max arcs | xargs)" "runs 3 sum_max 57 arcs 0 0"
}
check "every counter is read" whole prof.bin

labelled () {
  convert_here --label long prof.bin
  equal "$(fields sample runs arcs | xargs)" "runs 2 arcs 2 48 2,25,23"
}
check "so are the labels" labelled

"$COMPACTPROF" show --json prof.bin > shown 2> /dev/null
check "and the binaries' paths" contains shown '"/srv/sample/alone"'
check "and the times" contains shown '"oldest": "2027-01-04T12:17:44Z"'
