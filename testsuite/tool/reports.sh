# shellcheck shell=bash
# show, overlap, subtract, intersect and order, in a directory with an awkward name.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
mkdir $'Zoë\'s "100" \\ dir'
cd Zo*
build_app -ffunction-sections
odd_label=$'odd "ü"\n\e[31m\xff'
COMPACTPROF_LABEL=even train prof.bin e 10
COMPACTPROF_LABEL=$odd_label train prof.bin o 30
COMPACTPROF_LABEL=both train prof.bin b 8

overview () {
  equal "$(query 'r["runs"], r["units"], r["functions"], r["trained"], r["trained_share"]' show)" "(3, 3, 5, 4, 0.8)"
  equal "$(query 'ascii([l["label"] for l in r["labels"]])' show)" "['both', 'even', 'odd \"\\xfc\"\\n\\x1b[31m\\ufffd']"
  equal "$(query 'r["modules"][0]["module"]' show)" "$PWD/app"
  equal "$(query '[f["function"] for f in r["hottest_functions"]]' show --top 2)" "['main', 'odd_step']"
  convert --output-dir ../oracle prof.bin
  equal "$(query 'r["hottest_counters"][0]["count"]' show)" \
    "$(gcda_field "../oracle/$PWD/main.gcda" arcs | xargs -n 1 | sort -n | tail -n 1)"
  tool show >report
  contains report '^4 of 5 functions trained \(80.00%\)'
  contains report '99.99%.* ##############################$'
  lacks report $'\e'
}
check "show gives the runs and the hottest code, and names stay text" overview

one_function () {
  equal "$(query '[(l["label"], l["total"]) for l in r["functions"][0]["labels"]]' show -f even_step)" "[('both', 2), ('even', 10)]"
  equal "$(query '[(v["function"], v["count"]) for v in r["functions"][0]["counters"]["indirect-call"][0]["values"]]' show -f main)" \
    "[('odd_step', 36), ('even_step', 12)]"
  equal "$(query 'len(r["functions"])' show -f '*_step')" 2
  tool show -f never_called >report
  contains report "never ran"
  refused 1 "no instrumented function matches 'absent'" show -f absent
}
check "show --function gives targets by name, and the labels that ran it" one_function

demangled () {
  echo 'namespace n { int f (int x) { return x; } } int main () { return n::f (0); }' >app.cc
  cxx --coverage app.cc -o app
  train names.profile
  for name in n::f 'n::f(int)' _ZN1n1fEi; do
    equal "$(query 'r["functions"][0]["function"]' show -f "$name")" 'n::f(int)'
  done
  mv app moved
  equal "$(query 'r["functions"][0]["function"]' show -f n::f 2>warnings)" 'n::f(int)'
  lacks warnings .
  equal "$(query 'r["functions"][0]["total"]' show --binary moved -f n::f)" 1
}
check "names are demangled, and outlast the binary" in_directory ../names demangled

overlap () {
  tool merge -q -w 5 -o ../fivefold prof.bin
  equal "$(query 'r["overlap"]' overlap prof.bin ../fivefold)" 1
  equal "$(query '{f["function"] for f in r["functions"] if f["overlap"] == 0} >= {"even_step", "odd_step"}' overlap -l even -L 'odd*' . .)" True
  equal "$(query 'round(r["overlap"] + sum(f["difference"] for f in r["functions"]), 9)' overlap --top 0 -l even -L both . .)" 1.0
  convert --output-dir ../tree prof.bin
  equal "$(query 'r["overlap"]' overlap prof.bin "../tree/$PWD")" 1
}
check "overlap is 1 for profiles in proportion, and names what differs" overlap

difference () {
  equal "$(query 'sorted(f["function"] for f in r["functions"])' subtract -l even -L 'odd*' . .)" "['even_step', 'main', 'prepare']"
  equal "$(query 'r["functions"]' subtract . .)" "[]"
  tool subtract -q -o ../only -L 'odd*' . .
  convert --force ../only
  entry_counts even_step=12 odd_step=0 prepare=1
  stated_counts steps.c:22=1 steps.c:24=0
  tool intersect -q -o ../common -L 'odd*' . .
  convert --force ../common
  entry_counts even_step=0 odd_step=36 prepare=2
  stated_counts steps.c:22=0 steps.c:24=2
  tool intersect -q -o ../common -l even -L 'odd*' . .
  convert --force ../common
  entry_counts even_step=0 odd_step=0 prepare=1
}
check "subtract and intersect follow branches that have no counter" difference

check "order lists functions as they first ran" equal "$(tool order -l both | xargs)" "main prepare even_step odd_step"

# linked_in_order LINKER
linked_in_order () {
  local objects=(main.plain steps.plain) options=()
  tool order -l both --format "$1" -o order
  case $1 in
    lld) options=("-Wl,--symbol-ordering-file=order") ;;
    gold) options=("-Wl,--section-ordering-file=order") ;;
    mold)
      ld -r --force-group-allocation -T order "${objects[@]}" -o all.plain
      objects=(all.plain)
      ;;
  esac
  "$CC" -fuse-ld="$1" "${options[@]}" "${objects[@]}" -o ordered
  equal "$(nm -n ordered | grep -oE ' (main|prepare|[a-z]+_step)$' | xargs)" "main prepare even_step odd_step"
}
for unit in main steps; do "$CC" -O2 -ffunction-sections -c $unit.c -o $unit.plain; done
for linker in lld gold mold; do
  if is_native && can_link -fuse-ld=$linker; then
    check "$linker follows the order" linked_in_order $linker
  else
    unsupported "needs $linker"
  fi
done

other_build () {
  sed -i 's/return 4/if (i) sink++; return 4/' steps.c
  cc -O2 -fprofile-generate -c steps.c
  cc -fprofile-generate main.o steps.o idle.o -o app
  train ../edited b 8
  equal "$(query '[u["unit"][-10:] for u in r["different_builds"]]' overlap prof.bin ../edited 2>warnings)" "['steps.gcda']"
  contains warnings "steps.gcda: the profiles have different builds"
  equal "$(query 'r["units"]' merge -o ../mixed prof.bin ../edited 2>warnings)" 4
  contains warnings "steps.gcda: 2 different builds"
}
check "different builds are reported by unit" other_build
