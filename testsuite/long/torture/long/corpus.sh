# shellcheck shell=bash
# One part of `make check-torture`: a corpus of programs at one level of optimisation.
. "$TEST_LIB/scenario.sh"

. "$TEST_LIB/torture.sh"

corpus=${TORTURE_PART%%.*}
read -r -a flags < <(sed 's/^[^.]*\./-/; s/-f/ -f/g' <<<"$TORTURE_PART")

every_nth () { sort | awk -v stride="$TORTURE_STRIDE" 'NR % stride == 0'; }

# The options that a test asks for on every target, but for its level and for dumps.  The tests
# are GCC 12's, whose C is older and laxer.
options_of () {
  if [[ $1 == *.c ]]; then
    echo -std=gnu17
    if gcc_at_least 14; then echo -fpermissive; fi
  fi
  sed -nE 's/.*\{ dg-(additional-)?options "([^"]*)" +\}.*/\2/p' "$1" | tr ' ' '\n' |
    grep -E '^-(f|W|std|D)' | grep -vE '^-(fdump|fopt-info|fprofile|Werror|fdiagnostics)' || true
}

# judge_each JUDGE: for the files named on standard input.
judge_each () {
  local sources source name options
  mapfile -t sources < <(every_nth)
  for source in "${sources[@]}"; do
    name=${source#"$TORTURE_SOURCES"/}
    if reason=$(grep "^$name " "$SRC/differences"); then
      pass_over "$reason"
      continue
    fi
    mapfile -t options < <(options_of "$source")
    "$1" "$name ${flags[*]}" "$source" "${flags[@]}" "${options[@]}"
  done
}

from=$TORTURE_SOURCES
case $corpus in
  c) printf '%s\n' "$from"/gcc.c-torture/execute/*.c | judge_each judge_program ;;
  c++) grep -l 'dg-do run' \
    "$from"/g++.dg/{torture,eh,opt,ipa,init}/*.C | judge_each judge_program ;;
  compile)
    printf '%s\n' "$from"/gcc.c-torture/compile/*.c "$from"/g++.dg/{torture,eh}/*.C |
      grep -v /limits- | judge_each judge_compilation ;;
  warnings)
    printf '%s\n' "$from"/{gcc.dg,g++.dg/warn}/{uninit,Wuninit,Warray-bounds,Wstringop}*.[cC] |
      grep -vF '*' | judge_each judge_compilation ;;
  random)
    for seed in $(seq 300 | every_nth); do
      judge_random "$seed" c "${flags[@]}"
      judge_random "$seed" cc "${flags[@]}"
    done ;;
esac

declare -A percent_unsupported=([c]=5 [c++]=10 [compile]=10 [warnings]=10 [random]=0)
check_few_unsupported "${percent_unsupported[$corpus]}"
