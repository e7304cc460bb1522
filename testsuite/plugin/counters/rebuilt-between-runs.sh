# shellcheck shell=bash
# An edited unit drops its old counts, and the other units keep theirs.
. "$TEST_LIB/scenario.sh"

write_rule () { echo "int rule (int x) { $1 return x; }" >rule.c; }
build_and_run () {
  cc -O2 --coverage -c "$@"
  "$CC" --coverage main.o rule.o -o app
  run ./app
}

checks () {
  echo 'int rule (int); int main (void) { return rule (0) + rule (0); }' >main.c
  write_rule ""
  build_and_run main.c rule.c
  build_and_run rule.c
  check "recompiling unchanged source keeps its counts" counted main=2 rule=4
  write_rule "if (x > 5) x--;"
  build_and_run rule.c
  check "an edit drops them" counted main=3 rule=2
  rm app ./*.o ./*.gcda
  check "conversion needs no binary" counted main=3 rule=2
}
counted () { convert; entry_counts "$@"; }
in_each_mode checks
