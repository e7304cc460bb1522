# shellcheck shell=bash
# Programs from GCC's test suite: clean runs need no repair, and changed counts are accepted.
. "$TEST_LIB/scenario.sh"
. "$TEST_LIB/torture.sh"
. "$SRC/../judges.bash"

clean_perturbed_and_scaled () {
  local adjusted
  adjusted=$(convert_and_count_adjusted prof.bin)
  equal "$adjusted" 0
  "$BUILD/flow-perturb" $RANDOM prof.bin changed.bin
  convert --force changed.bin
  accepted "$@"
  no_negative_count
  "$COMPACTPROF" scale -q -s 0.3 prof.bin -o changed.bin
  adjusted=$(convert_and_count_adjusted changed.bin)
  equal "$adjusted" 0
  accepted "$@"
  no_negative_count
}

RANDOM=1
mapfile -t sources < <(
  { printf '%s\n' "$TORTURE_SOURCES"/gcc.c-torture/execute/*.c
    grep -l 'dg-do run' "$TORTURE_SOURCES"/g++.dg/{torture,eh}/*.C
    grep -lE 'setjmp|__label__' "$TORTURE_SOURCES"/gcc.dg/torture/*.c
  } | awk -v stride="$TORTURE_STRIDE" 'NR % stride == 0')
for source in "${sources[@]}"; do
  case $source in *.c) compile=("$CC") ;; *) compile=("$CXX") ;; esac
  compile+=(-w -O$((RANDOM % 3)) "$source")
  name="${source#"$TORTURE_SOURCES"/} ${compile[2]}"
  rm -f ./*.{o,s,gcno,gcda,bin}
  if with_plugin "${compile[@]}" -fprofile-generate -ftest-coverage -c 2>/dev/null &&
    "${compile[0]}" -fprofile-generate ./*.o -lm -o program 2>/dev/null &&
    timeout 10 ${RUN:+"$RUN"} ./program &>/dev/null && [ -e prof.bin ]
  then
    judge "$name" clean_perturbed_and_scaled "${compile[@]}"
  else
    pass_over "$name"
  fi
done
check_few_unsupported 10
