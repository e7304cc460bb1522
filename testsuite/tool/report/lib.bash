# shellcheck shell=bash
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/../lib.bash"

# build_shop FLAG...: build ./shop from a copy of the project, whose sources go to src/.
build_shop () {
  [ -d src ] || cp -r "$SRC/shop" src
  cc --coverage "$@" -c src/*.c
  cc --coverage ./*.o -o shop
}

# Each test is its label, and says what to buy.
SHOP_TESTS=(apple:1 apple:20 pear:2 plum:3 fig:1 help:0)
test_shop () {
  local name
  for name in "${SHOP_TESTS[@]}"; do
    echo "$name $(COMPACTPROF_LABEL=$name run ./shop "${name%:*}" "${name#*:}" || echo failed)"
  done
}

# line_of FILE TEXT: the number of the first line that has TEXT.
line_of () { grep -n -m 1 -F -- "$2" "$1" | cut -d: -f1; }

# totals ARGUMENT...: a report's covered and total lines, branches and functions.
totals () {
  query '" ".join("%(covered)d/%(total)d" % r["totals"][m] for m in ("lines", "branches", "functions"))' report "$@"
}

files () { query '" ".join(f["file"] for f in r["files"])' report "$@"; }

# selected ARGUMENT...: the tests that compactprof names, on one line.  Its notes go to ./notes.
selected () { tool tests "$@" 2>notes | xargs; }
