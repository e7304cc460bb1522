# shellcheck shell=bash
# Which runs a conversion sets aside, and which it must not.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"

# What "lcov -z -d DIRECTORY" does.
zero () { find "${1:-.}" \( -name '*.da' -o -name '*.gcda' \) -type f -delete; }

# anew NAME FUNCTION: a check in a directory of its own, with the program built for coverage.
anew () { check "$1" in_directory "$2" build_and "$2"; }
build_and () {
  cp "$SRC"/{main,steps,idle}.c .
  rebuild main.c steps.c idle.c
  "$1"
}
rebuild () {
  cc --coverage -c "$@"
  cc --coverage main.o steps.o idle.o -o app
}

reset_unconverted () {
  run ./app e 1
  run ./app e 2
  zero
  run ./app o 4
  tool convert 2>notes
  contains notes "set aside 2 runs from before 'lcov -z'"
  entry_counts main=1 even_step=0 odd_step=4
  run ./app o 1
  convert
  entry_counts main=2 even_step=0 odd_step=5
  equal "$(query 'r["runs"]' show 2>/dev/null) $(query 'r["runs"]' show --all-runs)" "2 4"
  tool merge -q -o ../merged.bin .
  cp prof.bin ../copied.bin
  for profile in merged copied; do
    convert --force ../$profile.bin
    entry_counts main=2 even_step=0
  done
  convert --all-runs
  entry_counts main=4 even_step=3
}
anew "lcov -z forgets runs that were never converted, which stay in the profile" reset_unconverted

reset_last () {
  run ./app e 1
  zero
  refused 1 "set aside 1 run from before 'lcov -z'" convert
  no_gcda
}
anew "converting straight after lcov -z stops" reset_last

reset_in_parallel () {
  local round
  for round in 1 2 3 4 5; do
    zero
    seq 16 | xargs -P 16 -n 1 ${RUN:+"$RUN"} ./app e
    ((round % 2 == 0)) || convert
  done
  entry_counts main=16 even_step=136
}
anew "programs that race to notice lcov -z all count" reset_in_parallel

reset_and_fold () {
  local label
  label=$(printf '%0100000d' 0)
  run ./app e 1
  zero
  run ./app e 2
  for _ in {1..12}; do COMPACTPROF_LABEL=$label run ./app o 1; done
  (($(stat -c %s prof.bin) < 600000))
  convert
  entry_counts main=13 even_step=2
}
anew "a fold keeps the runs before lcov -z apart" reset_and_fold

deleted () {
  run ./app e 1
  convert
  rm ./*.gcda
  convert
  entry_counts main=1 even_step=1
  rm steps.gcda
  run ./app e 2
  tool convert 2>notes
  contains notes "set aside 1 run for .gcda files that were deleted"
  entry_counts main=2 even_step=2
  run ./app e 4
  convert
  entry_counts main=3 even_step=6
  rm ./*.gcda
  convert
  entry_counts main=3 even_step=6
}
anew "deleting a file forgets its runs once there are newer ones" deleted

exported () {
  run ./app e 1
  convert --output-dir out
  convert --label '*'
  rm -r out ./*.gcda
  run ./app e 2
  convert
  entry_counts main=2 even_step=3
}
anew "deleting an export or a selection forgets nothing" exported

failed_unit () {
  run ./app e 1
  mkdir steps.gcda
  refused 1 "steps.gcda: cannot" convert
  rmdir steps.gcda
  run ./app e 2
  convert --add
  entry_counts main=2 even_step=3
}
anew "a unit that could not be written keeps its runs" failed_unit

fetched () {
  run ./app e 1
  mkdir ../fetched.new
  cp prof.bin ./*.gcno ./*.c ../fetched.new
  mv ../fetched ../fetched.old
  mv ../fetched.new ../fetched
  cd ../fetched
  silent convert
  entry_counts main=1
}
anew "a profile that is copied alone to the same path is not taken for reset" fetched

two_profiles () {
  mkdir sub
  (cd sub && cc --coverage -c ../main.c && cc --coverage main.o ../steps.o -o app)
  run ./app e 1
  run sub/app e 2
  convert
  zero
  run sub/app e 4
  convert
  equal "$(find . -name '*.gcda' | sort | xargs)" "./steps.gcda ./sub/main.gcda"
  entry_counts even_step=4
  run ./app e 8
  convert
  rm steps.gcda
  run ./app e 16
  convert prof.bin
  convert
  entry_counts even_step=16
  run sub/app e 32
  convert
  zero sub
  run sub/app e 64
  convert
  entry_counts even_step=112
  equal "$(gcda_field sub/main.gcda runs)" 1
}
anew "two profiles feed one file, and part of a tree is reset" two_profiles

edited () {
  run ./app o 3
  convert
  sed -i 's/% 3/% 4/' steps.c
  rebuild steps.c
  run ./app o 2
  tool convert 2>notes
  contains notes "set aside 1 run for code that has been edited"
  entry_counts main=2 odd_step=2
  sed -i 's/% 4/% 3/' steps.c
  rebuild steps.c
  run ./app o 1
  convert
  entry_counts main=3 odd_step=1
}
anew "an edit that keeps the shape forgets the unit's counts, and undoing it brings none back" edited

recompiled () {
  run ./app o 3
  echo '/* A comment.  */' >>steps.c
  rebuild -g steps.c
  run ./app o 2
  silent tool convert -q
  entry_counts main=2 odd_step=5
}
anew "recompiling the same code forgets nothing" recompiled

cleaned_away () {
  echo 'int main (void) { return 0; }' | tee conftest.c >gone.c
  cc -fprofile-generate conftest.c -o conftest
  cc --coverage gone.c -o gone
  run ./conftest
  run ./gone
  rm conftest* gone*
  run ./app e 1
  rm app
  convert
  equal "$(echo ./*.gcda)" "./idle.gcda ./main.gcda ./steps.gcda"
}
anew "configure's tests, and units without .gcno files, do not come back" cleaned_away

in_parallel () {
  local option
  for option in "" --add --force; do
    zero
    # shellcheck disable=SC2016
    seq 24 | xargs -P 6 -I {} sh -c '$RUN ./app e {} && "$CONVERT" -q $0' "$option"
    entry_counts main=24 even_step=300
  done
  zero
  for i in {1..12}; do train "$i.shard" e "$i"; done
  seq 12 | xargs -P 6 -I {} "$CONVERT" -q --add {}.shard
  entry_counts main=12 even_step=78
  cp 1.shard all
  seq 2 12 | xargs -P 6 -I {} "$COMPACTPROF" merge -q -o all all {}.shard
  equal "$(query 'r["runs"]' show all)" 12
}
anew "conversions and merges into one place are safe in parallel" in_parallel

created_in_parallel () {
  for _ in {1..40}; do
    rm -f prof.bin*
    # shellcheck disable=SC2016
    seq 6 | xargs -P 6 -I {} sh -c '$RUN ./app e {}'
    equal "$(LC_ALL=C grep -a -o $'\x89cprof' prof.bin | wc -l)" 1
  done
  zero
  run ./app e 1
  convert
  entry_counts main=1
}
anew "a profile that several programs create at once follows lcov -z" created_in_parallel

# overtaken PROFILE: a run reaches it while a conversion waits for its lock.
overtaken () {
  local waiting
  zero
  rm -f prof.bin* other.bin*
  train other.bin e 1
  run ./app e 2
  exec 9<"$1"
  flock --shared 9
  "$CONVERT" -q --add prof.bin other.bin 9<&- &
  waiting="-> FLOCK .*:$(stat -c %i "$1") "
  while ! grep -q -e "$waiting" /proc/locks; do kill -0 $! && sleep 0.01 || return; done
  train "$1" e 4 9<&-
  exec 9<&-
  wait $!
  "$CONVERT" -q --add prof.bin other.bin
  entry_counts main=3 even_step=7
}
overtaken_in_either () {
  overtaken prof.bin
  overtaken other.bin
}
anew "a run that overtakes a conversion is added once" overtaken_in_either

# Each system call that changes a file is in turn the conversion's last.
interrupted () {
  local signal call nth
  for signal in TERM KILL; do
    for call in write rename unlink; do
      for ((nth = 1; ; nth++)); do
        zero
        run ./app e 1
        convert
        rm idle.gcda
        run ./app e 2
        if strace -o /dev/null -e "inject=/^$call:signal=$signal:when=$nth" "$CONVERT" -q; then break; fi
        [ $signal = KILL ] || equal "$(find . -name '.compactprof-*')" ""
        convert
        entry_counts main=2 even_step=3
        equal "$(gcda_field idle.gcda runs)" 1
        rm -f .compactprof-*
      done
    done
  done 2>/dev/null
}
if strace -o /dev/null true 2>/dev/null; then
  anew "a conversion that is interrupted anywhere can be done again" interrupted
else
  unsupported "needs strace"
fi

advice () {
  echo 'int unused (int x) { return x ? 1 : 2; }' >unused.c
  build_app
  use () { cc -O2 -fprofile-use -c "$@" 2>warnings; }
  run ./app e 1
  use steps.c
  contains warnings "has not been converted"
  use unused.c
  lacks warnings compactprof
  convert
  use steps.c unused.c
  lacks warnings compactprof
  touch -d '1 hour ago' steps.gcda
  use steps.c
  lacks warnings compactprof
  run ./app e 1
  use steps.c
  contains warnings "is newer than"
}
check "the plugin asks for a conversion only when one is due" in_directory advice advice
