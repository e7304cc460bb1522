# shellcheck shell=bash
# The runtime makes the system calls that doc/sandboxes.md lists, at the times that it says.
. "$TEST_LIB/scenario.sh"

page=$TOP/doc/sandboxes.md

# listed REGEX: the calls in the rows of the first table whose heading matches.
# shellcheck disable=SC2016
listed () {
  sed -n '/^| When /,/^$/p' "$page" | { grep -E "^\| $1" || true; } | cut -d '|' -f 3 |
    { grep -oE '`[a-z_0-9]+`' || true; } | tr -d '`' | sort -u
}
all_but () { comm -23 - "$1" | xargs; }

whole_list () {
  grep -rhoE '(CP_SYSCALL|UNINTERRUPTED|system_call) \([a-z]\w*' "$TOP/runtime"/{os/*.c,arch} | sed 's/.*(//' |
    sort -u >made
  equal "$(all_but <(listed .) <made)" ""
  equal "$(listed . | all_but made)" ""
}
check "the page lists what the sources call" whole_list

service_calls () {
  local name
  for name in $(systemd-analyze syscall-filter "$1" | awk 'NR > 1 && NF == 1 && !/#/'); do
    if [[ $name == @* ]]; then service_calls "$name"; else echo "$name"; fi
  done
}
if hash systemd-analyze 2>/dev/null; then
  check "systemd's @system-service allows them all" \
    equal "$(listed . | all_but <(service_calls @system-service | sort -u))" ""
else
  unsupported "needs systemd-analyze"
fi

require "a native compiler" is_native
require "strace, and leave to trace" strace --stack-traces -o /dev/null true
echo 'void nothing (void) {}' >empty.c
cc --coverage -fPIC -shared empty.c -o libempty.so
cc -O2 -fprofile-generate -pthread "$SRC/phases.c" -ldl -o app

# Prints "PHASE: CALL" for each call that comes from one of the two binaries.
for side_file in 1 0; do
  COMPACTPROF_CONTINUOUS=$side_file strace -f --stack-traces -o trace ./app
  awk 'BEGIN { phase = "Loading" }
    /^[0-9]+ +write\(-1, "/ { split ($0, parts, "\""); phase = parts[2] }
    /^[0-9]/ { call = $2 == "<..." ? $3 : $2; sub (/\(.*/, "", call); next }
    call ~ /^[a-z]/ && /\/(app|libempty\.so)\(/ { print phase ": " call }
    { call = "" }' trace
done | sort -u >seen
cat seen

# within PHASE ROWS
within () { equal "$(sed -n "s/^$1: //p" seen | sort | all_but <(listed "($2)"))" ""; }
check "calls are seen" contains seen '^Writing: write$'
check "a function's first run makes none" lacks seen "^A function"
check "a thread's first count" within "A thread's first count" "A thread's first|Growing"
check "loading" within Loading "Loading|Writing|Growing"
check "forking" within Forking "Forking|Loading|Writing|Growing"
check "writing" within Writing "Writing|Loading|Growing"
