# shellcheck shell=bash
# Merging, importing and scaling, judged by libgcov and by GCC.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"

# stock DIRECTORY "MODE COUNT"...: keep libgcov's files for these runs.
stock () {
  local arguments
  # shellcheck disable=SC2086
  for arguments in "${@:2}"; do run ./app $arguments; done
  mkdir "$1"
  mv ./*.gcda "$1"
}
UPDATE=libgcov build_app
stock even "e 30"
stock both "b 17"
stock weighted "e 30" "e 30" "e 30" "b 17" "b 17"
build_app
train even.profile e 30
train both.profile b 17

gives_weighted () {
  rm -rf got
  tool merge -q -o merged.bin "$@"
  convert --prefix-map "$PWD=got" --prefix-map "$PWD/both=got" merged.bin
  same_gcda weighted got
}
check "whole weights give that many stock runs" gives_weighted -w 3,2 even.profile both.profile
printf '%s\r\n' even.profile "both.profile " "" even.profile both.profile even.profile >list
check "so do inputs repeated in a list" gives_weighted --inputs-from list
check "so do trees of .gcda files" gives_weighted -w 3,2 even both
check "so do a tree and a profile" gives_weighted -w 3,2 even both.profile

in_place () {
  cp even.profile own.bin
  cp even.profile own.bin.uid7
  chmod 640 own.bin
  ln -s own.bin link.bin
  tool merge -q -o link.bin link.bin
  [ -L link.bin ]
  equal "$(stat -c %a own.bin) $(echo own.bin*)" "640 own.bin"
  train own.bin e 30
  gives_weighted -w 1,2 own.bin both.profile
}
check "the output may be an input, and takes in its siblings" in_place

under_load () {
  train busy.bin e 1
  # The last run waits for a merge, so at least one falls among the runs.
  { for _ in $(seq 98); do train busy.bin e 1; done; await merged; train busy.bin e 1; } &
  while kill -0 $! 2>/dev/null; do silent tool merge -q -o busy.bin busy.bin; touch merged; done
  wait $!
  equal "$(query 'r["runs"]' show busy.bin)" 100
}
check "no run is lost while the output is being replaced" under_load

round_trip () {
  cp -r weighted copy
  tool import -q -o imported.bin copy
  rm -r copy
  convert imported.bin
  same_gcda weighted copy
  cmp weighted/idle.gcda copy/idle.gcda
}
check "import, then convert, gives the files back" round_trip

fractions () {
  tool scale -q -s 2 -o double.bin both.profile
  gives_weighted -w 3,1 even.profile double.bin
  tool scale -q -s 4 -o fourfold.bin both.profile
  gives_weighted -w 3,0.5 even.profile fourfold.bin
  tool scale -q -n 6 -o small.bin even.profile
  equal "$(query 'r["hottest_counters"][0]["count"]' show small.bin)" 6
}
check "fractions are exact where they can be" fractions

covered_lines () { "$GCOV" --stdout random.o | awk -F: '$1 ~ /[0-9]/ { print $2 }'; }

accepted () {
  convert --force "$1"
  "$CC" -O2 -fprofile-use -Werror=missing-profile -Werror=coverage-mismatch -S random.c
  stated_counts --functions main=1..1000
}

# scaling SEED
scaling () {
  local lines arguments
  python3 -S "$TEST_LIB/random_program.py" "$1" >random.c
  cc -w -O2 -fprofile-generate -ftest-coverage -c random.c
  cc -fprofile-generate random.o -o app
  run ./app || true
  convert
  lines=$(covered_lines)
  for arguments in "scale -s 1/7" "scale -n 3" "merge -w 0.37,2.5 prof.bin"; do
    # shellcheck disable=SC2086
    silent tool $arguments -q -o scaled prof.bin
    accepted scaled
    equal "$(covered_lines)" "$lines"
  done
}
for seed in 1 2; do
  check "GCC accepts rounded counts, and the same lines ran (seed $seed)" in_directory "random-$seed" scaling $seed
done

without_graphs () {
  tool scale -q -s 1/7 -o scaled.bin weighted 2>warnings
  contains warnings "may contradict one another"
  cp ./*.gcno weighted
  silent tool scale -q -s 1/7 -o scaled.bin weighted
  convert --force --prefix-map "$PWD/weighted=$PWD" scaled.bin
  "$CC" -O2 -fprofile-use -Werror=missing-profile -S main.c steps.c
}
check "rounding .gcda files takes their .gcno files, or warns" without_graphs
