# shellcheck shell=bash
# -fprofile-dir, -fprofile-generate=DIR and their patterns name the files that libgcov would.
. "$TEST_LIB/scenario.sh"

train () {
  cp "$TOP/testsuite/plugin/counters/targets.c" .
  echo 'int negated (int); int main (void) { return negated (1) != -1; }' >main.c
  cc -O2 "${@//HERE/$PWD}" -c main.c targets.c
  "$CC" -fprofile-generate main.o targets.o -o app
  SUITE=one run ./app
  SUITE=two run ./app
  SUITE=two run ./app
}
export UPDATE_MODES=${UPDATE_MODES:-thread}
check_against_libgcov "an absolute directory" train -fprofile-generate=HERE/data
check_against_libgcov "a relative directory" train --coverage -fprofile-dir=data
check_against_libgcov "%q" train --coverage '-fprofile-dir=HERE/data/%q{SUITE}'
check_against_libgcov "-fprofile-prefix-path" \
  train -fprofile-generate=HERE/data -fprofile-prefix-path=HERE
check_against_libgcov "-fprofile-exclude-files" \
  train -fprofile-generate -fprofile-exclude-files=targets

holds_profile () {
  train -fprofile-generate=HERE/data
  equal "$(find . -name 'prof.bin*')" ./data/prof.bin
}
check_modes "the profile is in that directory" holds_profile

one_for_each_process () {
  train -fprofile-generate=HERE/data/%p
  convert
  equal "$(find data -name '*main.gcda' | grep -cE '^data/[0-9]+/')" 3
}
check_modes "%p" one_for_each_process
