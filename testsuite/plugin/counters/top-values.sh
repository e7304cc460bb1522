# shellcheck shell=bash
# A top-value site keeps its exact total and frequent values, in at most 32 pairs.
. "$TEST_LIB/scenario.sh"

# Convert; set total and pairs, and counts by value.
declare -A counts=()
read_site () {
  local words i
  convert
  read -r -a words < <(gcda_field many-values.gcda top-value)
  total=${words[0]#-} pairs=${words[1]}
  for ((i = 2; i < ${#words[@]}; i += 2)); do counts[${words[i]}]=${words[i + 1]}; done
  test "$pairs" -le 32
  equal "${#counts[@]}" "$pairs"
}

# keeps_favourite RUNS DISTINCT
keeps_favourite () {
  local i
  forget_runs
  for ((i = 0; i < $1; i++)); do run ./app late_favourite $((1 + i * 2 * $2)) "$2"; done
  read_site
  equal "$total" $(($1 * $2 * 4))
  test "${counts[7777777]}" -le $(($1 * $2 * 2))
  test "${counts[7777777]}" -ge $(($1 * $2 * 2 * 9 / 10))
  silent "$CC" -O2 -fprofile-use -c "$SRC/many-values.c" -o many-values.o
}

exact_during_dumps () {
  local value
  forget_runs
  run ./app during_dumps 100 "$1"
  read_site
  equal "$total $pairs" "900000 $1"
  for value in "${!counts[@]}"; do equal "$value:${counts[$value]}" "$value:$((900000 / $1))"; done
}

sound_during_dumps () {
  local value
  forget_runs
  run ./app during_dumps 100 1000
  read_site
  equal "$total" 900000
  test "$pairs" -gt 0
  for value in "${!counts[@]}"; do
    ((value >= 100 && value < 1100 && counts[$value] <= 900)) || complain "$value:${counts[$value]}"
  done
}

checks () {
  cc -O2 -fprofile-generate -c "$SRC/many-values.c"
  "$CC" -fprofile-generate -pthread many-values.o -o app
  check "41 values in one run" keeps_favourite 1 20
  check "20,000 values in one run" keeps_favourite 1 10000
  check "20 new values in each of 30 runs" keeps_favourite 30 10
  check "one value during dumps" exact_during_dumps 1
  check "30 values during dumps" exact_during_dumps 30
  check "1,000 values during dumps" sound_during_dumps
}
in_each_mode checks
