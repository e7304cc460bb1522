# shellcheck shell=bash
. "$TEST_LIB/scenario.sh"

tool () { "$COMPACTPROF" "$@"; }

# build_app FLAG...: build ./app from copies of the sources.
build_app () {
  cp "$SRC"/{main,steps,idle}.c .
  cc -O2 -fprofile-generate -ftest-coverage "$@" -c main.c steps.c idle.c
  cc -fprofile-generate main.o steps.o idle.o -o app
}

# train PROFILE MODE COUNT
train () { COMPACTPROF_FILE=$1 run ./app "${@:2}"; }

# afresh NAME COMMAND...: a check that starts with no profile and no .gcda file.
afresh () {
  rm -rf scratch
  find . \( -name '*.bin*' -o -name '*.gcda' \) -delete
  check "$@"
}

# query EXPRESSION COMMAND...: print a Python expression of r, the command's JSON report.
query () {
  tool "${@:2}" --json |
    python3 -S -c 'import json, sys; r = json.load(sys.stdin.buffer); print(eval(sys.argv[1]))' "$1"
}

# refused STATUS REGEX COMMAND...: the tool ends with STATUS, and says why.
refused () {
  exits_with "$1" tool "${@:3}" 2>errors
  contains errors "$2"
}
