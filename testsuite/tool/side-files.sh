# shellcheck shell=bash
# Commands that meet the side files of running and killed programs.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
cc -O2 --coverage "$SRC/waiting.c" "$SRC/steps.c" -o app

start () {
  coproc COMPACTPROF_LABEL=server exec ${RUN:+"$RUN"} ./app
  server=$COPROC_PID input=${COPROC[1]}
  read -r <&"${COPROC[0]}"
}
finish () { exec {input}>&-; wait "$server"; }
stop () { kill -KILL "$server"; wait "$server" 2>/dev/null || true; }

# holds STEPS RUNS RUNNING KILLED [INPUT]
holds () {
  equal "$(query 'r["functions"][0]["total"]' show -f even_step "${@:5}")" "$1"
  equal "$(query '"{runs} {running} {killed}".format (**r)' show "${@:5}")" "$2 $3 $4"
}

running () {
  start
  holds 7 1 1 0
  refused 1 "still counting" reset .
  tool merge -q -o prof.bin prof.bin
  holds 7 1 1 0 --label server
  finish
  holds 15 1 0 0
}
afresh "a running program counts once, though its profile is rewritten" running

killed () {
  start
  stop
  holds 7 1 0 1 prof.bin*
  tool merge -q -w 3 -o copy prof.bin
  holds 21 3 0 0 copy
  rm copy
  side_file=$(echo prof.bin.live.*)
  ln "$side_file" kept
  tool merge -q -o prof.bin prof.bin
  equal "$(echo prof.bin*)" prof.bin
  mv kept "$side_file"
  holds 7 1 0 0
}
afresh "a killed program counts once, even if its side file outlives a merge" killed

strays () {
  start
  stop
  printf X | dd of="$(echo prof.bin.live.*)" conv=notrunc status=none
  refused 1 "prof.bin.live.*: is damaged" convert
  holds 3 1 0 0 --skip-damaged 2>/dev/null
  tool reset -q .
  start
  stop
  rm prof.bin
  refused 1 "skipped 1 side file of an earlier profile" convert
}
afresh "damaged and orphaned side files are reported" strays

forgotten () {
  start
  stop
  mkdir aside
  mv prof.bin.live.* aside
  rm prof.bin
  start
  finish
  cp aside/* .
  holds 15 1 0 0 prof.bin 2>warnings
  contains warnings "skipped 1 side file of an earlier profile"
}
afresh "a killed run is forgotten with its profile, though the program runs again" forgotten

beside_sibling () {
  cp "$TOP/testsuite/unit/format/version-1/folded.bin" prof.bin
  start
  refused 1 "still counting" merge -o prof.bin prof.bin
  stop
  holds 7 1 0 1 --label server prof.bin 2>/dev/null
  holds 7 1 0 1 --label server prof.bin* 2>/dev/null
  tool merge -q -o prof.bin prof.bin 2>/dev/null
  equal "$(echo prof.bin*)" prof.bin
  holds 7 1 0 0 --label server
}
afresh "a sibling's side files count with the profile" beside_sibling

compressed () {
  start
  stop
  gzip prof.bin.live.*
  gzip <prof.bin >other.gz
  echo notes | gzip >notes.gz
  tool show . 2>warnings >/dev/null
  contains warnings 'prof.bin.live.[0-9]+.gz: is compressed'
  contains warnings 'other.gz: is compressed'
  lacks warnings notes
}
afresh "compressed profiles and side files are not passed over in silence" compressed
