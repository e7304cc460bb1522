# shellcheck shell=bash
# Drive steps.c.

build_steps () {
  cxx -O2 -fprofile-generate -ftest-coverage -pthread -fPIC -x c++ -c "$SRC/steps.c"
  "$CC" -fPIC -c "$SRC/hidden.c"
  "$CXX" -fprofile-generate -pthread steps.o hidden.o "$@" -o steps
}

# steps STATUS LINE...: the last pipe stays open until any daemon is gone.
steps () { printf '%s\n' "${@:2}" | exits_with "$1" run ./steps | cat >/dev/null; }

# start_server [WRAPPER]...: keep steps running, for tell LINE... and end_server LINE STATUS.
start_server () {
  coproc server { exec "$@" ${RUN:+"$RUN"} ./steps; }
  # shellcheck disable=SC2154
  process=$server_PID
}

tell () {
  local line
  for line; do
    echo "$line" >&"${server[1]}"
    read -r -t 60 -u "${server[0]}" _
  done
}

end_server () {
  echo "$1" >&"${server[1]}"
  exits_with "$2" wait "$process"
}

# counted N: the profile has N calls of step, with their target and divisor.
counted () {
  convert --force prof.bin
  entry_counts "step=$1"
  equal "$(gcda_field steps.gcda top-value)" "$1 1 7 $1"
  equal "$(gcda_field steps.gcda indirect-call | awk '{ for (i = 1; i <= NF; i += 2 + 2 * $(i + 1))
    calls += $i } END { print calls }')" "$1"
}

runs () { equal "$(gcda_field steps.gcda runs)" "$1"; }
side_files () { find . -name 'prof.bin.live*' | wc -l; }
no_side_file () { equal "$(side_files)" 0; }
