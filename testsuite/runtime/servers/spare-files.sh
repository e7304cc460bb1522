# shellcheck shell=bash
# Children leave their side files to one another.  None inherits a count, and no file stays.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"
build_steps

three=("tidy-child 1" "tidy-child 20" "tidy-child 300")

used_again () {
  forget_runs
  start_server
  tell "${three[@]}"
  # Another file could get the same number only if this one were closed.
  exec {first}<prof.bin.live.1
  "$COMPACTPROF" show prof.bin >shown 2>said
  lacks said .
  tell "tidy-child 4000" "child 50000"
  [ prof.bin.live.1 -ef "/dev/fd/$first" ]
  end_server exit 0
  no_side_file
  counted 54321
  runs 6
}

in_every_way () {
  forget_runs
  steps 0 "brood ${BROOD:-200}"
  no_side_file
  silent convert prof.bin
  counted $((10 * ${BROOD:-200}))
  runs $((${BROOD:-200} + 1))
}

# parent_ends STATUS LINE CALLS
parent_ends () {
  forget_runs
  steps "$1" "${three[@]}" "$2" "work 4000"
  [ "$2" = "raise 9" ] || no_side_file
  silent convert prof.bin
  no_side_file
  counted "$3"
}

check "children end in every way, eight at a time" in_every_way
check "the parent execs" parent_ends 137 exec 321
check "the parent becomes a daemon" parent_ends 0 daemon 4321
check "the parent is killed" parent_ends 137 "raise 9" 321
check "a file is used again" used_again
