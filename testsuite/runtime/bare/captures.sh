# shellcheck shell=bash
# Captures and memory dumps as people get them give the true counts, or an error.
. "$TEST_LIB/scenario.sh"
. "$SRC/lib.bash"

build_steps -O1 -fprofile-generate -ftest-coverage
run ./app 100 text > once.log
run ./app 100 raw > once.bin
run ./app 100 memory > ram.bin

# gives CALLS RUNS ARGUMENT...
gives () {
  forget_runs
  convert "${@:3}"
  entry_counts "apply=$1"
  equal "$(gcda_field work.gcda runs)" "$2"
}

# refused REGEX ARGUMENT...
refused () {
  forget_runs
  fails convert "${@:2}" 2> errors
  contains errors "$1"
  no_gcda
}

console () {
  { echo booting; sed $'s/^/[  1.25] \e[32m/; s/$/\e[0m\r/; 1a tick' once.log; printf '$ '; } > log
  gives 100 1 app log
  gives 100 1 log app
  tr '\n' '\r' < once.log > log
  gives 100 1 app log
  iconv -t UTF-16 once.log > log
  gives 100 1 app log
  gives 100 1 app <(cat once.log)
  { echo booting; cat once.bin; echo "done"; } > log
  gives 100 1 app log
}
check "other output, timestamps, colours and line ends" console

several_dumps () {
  run ./app 10 text 20 text 30 text > log
  gives 60 1 app log
  run ./app 10 raw 20 raw reset 30 raw 1 text > log
  gives 61 2 app log
  cat once.log once.log > log
  gives 200 2 app log
  { run ./app 10 text 5 text; run ./app 10 text; run ./app 10 text 1 text 1 text; } > log
  gives 37 3 app log
  run ./app 10 text 20 text 30 text | csplit -s -z -f part - '/:iWNwZA/' '{*}'
  gives 60 1 app part00 part01 part02
  gives 60 1 app part02 part00 part01
  gives 60 1 app part00 part02
}
check "several dumps count once each, unless they repeat one another" several_dumps

damage () {
  { cat once.log; head -n -1 once.log; } > log
  refused "log: the dump at line $(($(wc -l < once.log) + 1)) is cut short" app log
  gives 100 1 --skip-damaged app log 2> /dev/null
  { head -n 1 once.log | head -c 30; echo; cat once.log; } > log
  refused "line 1 is cut short" app log
  sed 1d once.log > log
  refused "line 1 lacks its beginning" app log
  sed '1s/\(.\{40\}\)..../\1AAAA/' once.log > log
  refused "line 1 fails its checksum" app log
  { head -c -1 once.bin; cat once.bin; } > log
  refused "offset 0 is cut short" app log
  { tail -c +3 once.bin; cat once.bin; } > log
  refused "lacks its beginning" app log
  echo booting > log
  refused "log: holds no dump" app log
  refused "once.log: is a capture, and no input is a program" once.log
}
check "damage is named" damage

memory () {
  gives 100 1 app ram.bin
  { head -c 4099 /dev/zero; cat ram.bin once.log; } > wider.bin
  gives 100 1 app wider.bin
  head -c 400 ram.bin > short.bin
  refused "short.bin: the memory dump lacks some of the counters; dump the RAM from 0x" app short.bin
  cat ram.bin ram.bin > twice.bin
  refused "more than once" app twice.bin
  run ./app memory > early.bin
  refused "holds no count" app early.bin
}
check "memory dumps" memory

other_builds () {
  in_directory edited build_steps -O1 -fprofile-generate -ftest-coverage -Dclamp=limit
  refused "once.log: the dump at line 1 is from another build than edited/app" edited/app once.log
  refused "ram.bin: the memory dump is from another build" edited/app ram.bin
  rm -r edited
  echo 'char pad (char *p) { return p[1] * p[2] / p[3]; }' | "$CC" -x c -c - -o pad
  "$CC" -no-pie pad ./*.o -o moved
  refused "another build" moved once.bin
}
check "another build is refused, even if only its code has moved" other_builds

other_commands () {
  "$COMPACTPROF" merge -q -o prof.bin app once.log once.bin
  convert --force prof.bin
  entry_counts apply=200
}
check "merge makes an ordinary profile" other_commands
