# shellcheck shell=bash
# Fuzz the readers of .gcno files and patches, then give what was found to the sanitized tool.
. "$TEST_LIB/scenario.sh"
export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 ASAN_OPTIONS=exitcode=99 G_SLICE=always-malloc
export G_DEBUG=fatal-criticals

mkdir notes patches
cp -r "$TOP/testsuite/tool/report/shop" src
coverage=(--coverage)
if gcc_at_least 14; then coverage+=(-fcondition-coverage); fi
cc "${coverage[@]}" -c src/*.c
cc --coverage ./*.o -o shop
COMPACTPROF_LABEL=apples run ./shop apple 20 >output
COMPACTPROF_LABEL=plums run ./shop plum 3 >output
cp ./*.gcno notes
sed 's/= 5;/= 6;/; /case 7/i else { R"x(/* )x"; } // \\\n#if A\nconstexpr int f ();' src/prices.c |
  diff -U99 src/prices.c - >patches/whole || true
{ echo 'diff --git a/x b/x'; sed '1s|.*|--- "a/src/prices\\056c"|; 2s|.*|+++ b/src/cost.c|' patches/whole; } >patches/git
sed 's/BULK/MANY/' src/prices.h | diff -U0 src/prices.h - >patches/bare || true

for corpus in notes patches; do
  check "$corpus" "$BUILD/fuzz/report-readers" -seed="${FUZZ_SEED:-1}" -max_total_time="$FUZZ_SECONDS" \
    -max_len=16384 -timeout=10 -malloc_limit_mb=64 -verbosity=0 -print_final_stats=1 $corpus
done

# Any verdict will do, but not a sanitizer's, a signal or a hang.
survives () {
  local status=0
  ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 timeout 20 "$BUILD/fuzz/compactprof" "$@" prof.bin >output 2>&1 ||
    status=$?
  ((status <= 1)) || complain "status $status from $*: $(head -n 40 output)"
}
commands_on_patches () { survives report --diff "$1"; survives tests --diff "$1"; }
commands_on_notes () {
  local format
  cp "$1" prices.gcno
  for format in html cobertura; do survives report --skip-unusable -f $format; done
  survives report --skip-unusable -f lcov --by-label
  survives tests --diff patches/whole
}
replay () {
  local input
  for input in $(find "$1" -type f | sort | sed -n "1,${FUZZ_REPLAYS:-150}p"); do "commands_on_$1" "$input"; done
}
for corpus in patches notes; do check "commands on the $corpus that were found" replay $corpus; done
