# shellcheck shell=bash
# The bytes in doc/format.md are a profile, and mean what the page says.
. "$TEST_LIB/scenario.sh"

sed -nE 's/^ *([0-9]+)  (([0-9a-f]{2} )+) .*/\1 \2/p' "$TOP/doc/format.md" |
  while read -r offset bytes; do
    printf '%b' "\\x${bytes// /\\x}" | dd of=prof.bin bs=1 seek="$offset" conv=notrunc status=none
  done

converts () {
  silent convert --label t1 prof.bin
  equal "$(gcda_field a.gcda runs) $(gcda_field a.gcda sum_max)" "1 300"
  equal "$(gcda_field a.gcda arcs)" $'0 0\n5 0 300'
}
check "the example converts to its counts" converts

is_canonical () {
  cp prof.bin again.bin
  "$COMPACTPROF" merge -o again.bin prof.bin
  cmp prof.bin again.bin
}
check "the tool writes the same bytes" is_canonical
