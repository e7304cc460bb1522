# shellcheck shell=bash
# A static library's units sum runs and maxima over the programs that hold them.
. "$TEST_LIB/scenario.sh"

train () {
  echo 'int used (int n) { int sum = 0; while (n--) sum += n; return sum; }' >used.c
  echo 'int unlinked (void) { return 1; }' >unlinked.c
  echo 'int used (int); int main (void) { return !used (30); }' >first.c
  echo 'int used (int); int main (void) { for (int i = 0; i < 99; i++) used (0); }' >second.c
  cc -O2 -fprofile-generate -c used.c unlinked.c first.c
  ar rc libused.a used.o unlinked.o
  "$CC" -fprofile-generate first.o libused.a -o first
  in_directory elsewhere cc -O2 -fprofile-generate ../second.c ../libused.a -o second
  run ./first
  run ./first
  run elsewhere/second
}
check_against_libgcov "two programs, built in two directories" train
