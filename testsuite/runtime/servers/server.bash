# shellcheck shell=bash
# End server.c at random moments, and judge each profile.
. "$TOP/testsuite/unit/flow/judges.bash"

# How many times each check ends the server.
MOMENTS=${MOMENTS:-3}
RANDOM=${SEED:-1}
readonly WORKERS=3

build_server () {
  cc -O2 -fprofile-generate -ftest-coverage -pthread -c "$SRC/server.c" "$SRC/requests.c"
  "$CC" -fprofile-generate -pthread server.o requests.o -o server
}

# end_server ENDING STATUS: the pipe stays open until the last of its processes is gone.
end_server () { { exits_with "$2" run ./server "$1" $((RANDOM % 8000)); } 2>server.err | cat; }

# Every finished request is counted once.  A worker may have been inside one more, and completing
# its path may take one call more or less.
counts_served_requests () {
  local served counted
  served=$(od -An -v -tu8 -w8 served | awk '{ sum += $1 } END { print sum }')
  counted=$(awk '$1 == "function" && $2 == "handle_request" { print $4 }' gcov.out)
  ((counted >= served - WORKERS && counted <= served + 2 * WORKERS)) ||
    complain "counted $counted of $served requests"
}

# at_random_moments ENDING STATUS [JUDGE]
at_random_moments () {
  local moment adjusted=0
  for ((moment = 0; moment < MOMENTS; moment++)); do
    forget_runs
    end_server "$1" "$2"
    adjusted=$((adjusted + $(convert_and_count_adjusted prof.bin)))
    accepted "$CC" -O2 -pthread "$SRC/server.c" "$SRC/requests.c"
    no_negative_count
    "${3:-true}"
  done
  echo "$1: $MOMENTS profiles accepted, $adjusted functions adjusted"
}
