# shellcheck shell=bash
# A handler may interrupt counting, a first call or a dump, and count and dump itself.
. "$TEST_LIB/scenario.sh"

interrupted () {
  local steps words i
  forget_runs
  steps=$(run ./handlers "$1")
  convert
  entry_counts "step=$steps" "a0=$((steps / 40))" "d9=$((steps / 40))"
  read -r -a words < <(gcda_field handlers.gcda top-value)
  equal "${words[0]} ${words[1]}" "$steps 20"
  for ((i = 3; i < ${#words[@]}; i += 2)); do equal "${words[i]}" $((steps / 20)); done
  equal "$(gcda_field handlers.gcda indirect-call | cut -d' ' -f1 | tr -d -)" "$steps"
}

checks () {
  local variant
  cc "$@" -fprofile-generate -ftest-coverage -pthread -Wl,-z,now "$SRC/handlers.c" -o handlers
  for variant in in_hot_code in_cold_code in_dumps on_small_stack; do
    check "$*: $variant" interrupted $variant
  done
}
in_each_mode checks -O2
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks -O0 -fPIC
