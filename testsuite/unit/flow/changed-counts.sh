# shellcheck shell=bash
# Counts changed at random or scaled by a fraction are accepted by -fprofile-use and gcov.
. "$TEST_LIB/scenario.sh"
. "$SRC/judges.bash"

perturbed () {
  local seed adjusted
  for seed in 1 2 3; do
    "$BUILD/flow-perturb" $seed prof.bin changed.bin
    adjusted=$(convert_and_count_adjusted changed.bin)
    ((adjusted > 0))
    accepted_but_for_unentered "${compile[@]}"
    no_negative_count
  done
}

unexecuted_lines () { grep -E '^ *(#####|=====|%%%%%|\$\$\$\$\$):' gcov.out || true; }

# scaled INPUT: the same code has run afterwards, and convert finds nothing to adjust.
scaled () {
  local factor before
  convert --force prof.bin
  no_negative_count
  before=$(unexecuted_lines)
  for factor in 0.37 0.002; do
    silent "$COMPACTPROF" scale -q -s $factor "$1" -o changed.bin
    equal "$(convert_and_count_adjusted changed.bin)" 0
    accepted "${compile[@]}"
    no_negative_count
    equal "$(unexecuted_lines)" "$before"
  done
}

experiment () {
  compile=("$@")
  with_plugin "$@" -fprofile-generate -ftest-coverage -c
  "$1" -fprofile-generate shapes.o -o app
  run ./app
  check "${2##*/} ${*:3}: perturbed" perturbed
  check "${2##*/} ${*:3}: scaled" scaled prof.bin
}
in_directory c0 experiment "$CC" "$SRC/shapes.c" -O0
in_directory c2 experiment "$CC" "$SRC/shapes.c" -O2
in_directory cxx experiment "$CXX" "$SRC/shapes.cc" -O2 -fnon-call-exceptions
