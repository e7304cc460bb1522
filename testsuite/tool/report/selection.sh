# shellcheck shell=bash
# compactprof tests: which tests reach a line, a function or a change.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
build_shop
test_shop >results
cp -r src old
all="apple:1 apple:20 fig:1 help:0 pear:2 plum:3"
priced="apple:1 apple:20 pear:2 plum:3"
at () { echo "$1:$(line_of "src/$1" "$2")"; }

lines () {
  equal "$(selected --line "$(at prices.c 'percent = 5')")" apple:20
  equal "$(selected --line "src/$(at prices.c 'return -1')" --line "$PWD/src/$(at prices.c '+= 20')")" "fig:1 plum:3"
  equal "$(selected --line "$(at prices.h 'return least')")" apple:1
  equal "$(selected --line prices.c:1-99)" "apple:1 apple:20 fig:1 pear:2 plum:3"
  equal "$(selected --line "$(at main.c sorry)")" ""
  contains notes "$(at main.c sorry): no test reaches this"
  refused 1 'prices.c:1: has no code' tests --line prices.c:1
  refused 1 'rices.c: is in no unit' tests --line rices.c:12
  refused 2 'takes FILE:N' tests --line prices.c
}
check "--line" lines

each_line () {
  local name line want
  for name in "${SHOP_TESTS[@]}"; do
    query '"\n".join(str(l["line"]) for l in r["files"][0]["lines"] if l["count"])' report -l "$name" --include prices.c >"ran-$name"
  done
  for line in $(query '" ".join(str(l["line"]) for l in r["files"][0]["lines"])' report --include prices.c); do
    want=$(grep -l -x "$line" ran-* | sed 's/^ran-//' | xargs || true)
    equal "$line: $(selected --line "prices.c:$line")" "$line: $want"
  done
}
check "a line's tests are those whose own report covers it" each_line

functions () {
  mkdir alone
  cp prof.bin alone
  mv prices.gcno kept
  equal "$(selected --function 'disc*' alone)" "$priced"
  mv kept prices.gcno
  rm -r alone
  refused 1 "no instrumented function matches 'absent'" tests --function absent
}
check "--function needs only the profile" functions

# edit FILE SED-SCRIPT WANT: the tests that the edit selects, before and after it is built.  They
# include all whose results change.
edit () {
  rm -rf edited
  mkdir edited
  cp -r old edited/src
  sed -i "$2" "edited/src/$1"
  diff -u "old/$1" "edited/src/$1" >edit.patch || true
  contains edit.patch '^@@'
  equal "$(selected --diff edit.patch prof.bin)" "$3"
  cd edited
  build_shop -w
  test_shop >results
  local before after name
  before=" $3 " after=" $(selected --diff ../edit.patch) "
  for name in $(diff ../results results | awk '/^>/ { print $2 }'); do
    contains <(echo "$before") " $name "
    contains <(echo "$after") " $name "
  done
}
check "a changed statement" edit prices.c 's/percent = 5/percent = 6/' apple:20
check "the body of an if without braces" edit prices.c 's/+= 20/+= 30/' plum:3
check "a second statement after such a body" edit prices.c 's/+= 20;/+= 20; percent++;/' "$priced"
check "an inserted statement" edit prices.c '/percent = 5/a percent *= 2;' apple:20
check "one at the end of a block" edit prices.c '/count \/ BULK/a percent *= 2;' apple:20
check "a deleted statement" edit prices.c '/+= 2;/d' pear:2
check "the second line of a condition" edit prices.c 's/&& count > 2/|| count > 2/' "$priced"
check "a new else" edit prices.c '/switch (fruit)/i else percent = 9;' "$priced"
check "another value for a case" edit prices.c 's/case 7/case 0/' "$priced"
check "a new case" edit prices.c '/case 7/i case 2: percent = 50; break;' "$priced"
check "a table inside a function" edit prices.c 's/"plum" }/"fig" }/' "apple:1 apple:20 fig:1 pear:2 plum:3"
check "a table that another unit reads" edit prices.c 's/40, 15/40, 16/' "$all"
check "a macro in a header" edit prices.h 's/BULK 10/BULK 2/' "$all"
check "an inline function in a header" edit prices.h 's/return least/return least + 1/' apple:1
check "a comment that now covers code" edit prices.c 's|^  switch|/*\n&|; s|^  if (fruit == 2|*/\n&|' "$priced"
check "a new function" edit prices.c '39a int\nunused (void)\n{\n  return 1;\n}' "apple:1 apple:20 fig:1 pear:2 plum:3"
check "comments and spacing" edit prices.c 's/What things/All that things/; s/spoil/rot/; s/^  int percent/\n\tint  percent/' ""

unreached () {
  sed 's/percent = 100/percent = 99/; s/40, 15/40, 16/' old/prices.c | diff -u old/prices.c - >edit.patch || true
  equal "$(selected --diff edit.patch --only-lines prof.bin)" ""
  contains notes ":$(line_of old/prices.c '= 100') before the patch: no test reaches this"
  equal "$(query '[[p["line"] for p in r[k]] for k in ("unreached", "widened")]' tests --diff edit.patch prof.bin)" \
    "[[$(line_of old/prices.c '= 100')], [5]]"
}
check "changes that no test reaches are named, and so are those that select every test" unreached

recompiled () {
  build_shop
  test_shop >/dev/null
  sed -i 's/^  int percent = 0;/&\n  if (count > 99)\n    return 50;/' src/prices.c
  diff -u ../old/prices.c src/prices.c >edit.patch || true
  equal "$(selected --diff edit.patch)" "$priced"
  sed -i 's/return -1/return -2/' src/prices.c
  diff -u ../old/prices.c src/prices.c >edit.patch || true
  build_shop
  equal "$(selected --diff edit.patch)" "apple:1 apple:20 fig:1 pear:2 plum:3"
  contains notes "has been compiled again"
  COMPACTPROF_LABEL=fig:1 exits_with 1 run ./shop fig 1
  COMPACTPROF_LABEL=pear:2 run ./shop pear 2 >/dev/null
  equal "$(selected --line "$(at prices.c 'percent = 5')")" "apple:1 apple:20 plum:3"
  sed -i 's/percent += 2;/percent += 3;/' src/prices.c
  build_shop
  COMPACTPROF_LABEL=pear:2 run ./shop pear 2 >/dev/null
  equal "$(selected --line "$(at prices.c 'return -2')")" "apple:1 apple:20 fig:1 plum:3"
  lacks notes 'set aside'
}
check "an edit that is made, or even compiled, that only some tests have run" in_directory recompiled recompiled

runners () {
  build_shop
  COMPACTPROF_LABEL='Sum.Of/1 (a+b)' run ./shop pear 1 >/dev/null
  COMPACTPROF_LABEL='two-part' run ./shop pear 1 >/dev/null
  run ./shop plum 3 >/dev/null
  equal "$(tool tests --function discount -f ctest 2>notes)" '^(Sum\.Of/1 \(a\+b\)|two-part)$'
  equal "$(tool tests --function discount -f gtest 2>notes)" 'Sum.Of/1 (a+b):two?part'
  equal "$(tool tests --line "$(at prices.c '+= 20')" -f gtest 2>notes)" '-*'
  contains notes 'runs without a label reach this'
  for name in {1..40}; do COMPACTPROF_LABEL=$name$(printf '.%.0s' {1..200}) run ./shop pear 1 >/dev/null; done
  refused 1 '42 tests are too many for one pattern' tests --function discount -f ctest
  refused 1 'no run has a label' tests -l '' --function main
}
check "patterns for test runners match the labels and nothing else" in_directory runners runners
