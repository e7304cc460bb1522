# shellcheck shell=bash
# A function whose first test is inlined without the rest counts as with libgcov.
. "$TEST_LIB/scenario.sh"

cat >main.c <<'END'
#include <stdio.h>
static int total;
static void note (int value, const char *name)
{
  if (value % 16)
    return;
  for (int i = 0; i < value; i += 7)
    total += printf ("%s %d\n", name, i % value);
  for (int i = 0; name[i]; i++)
    total += printf ("%c %d %d\n", name[i], total, value);
}
int main (int argc, char **argv)
{
  void (*volatile indirectly) (int, const char *) = note;
  for (int i = 0; i < 100 * argc; i++)
    note (i, "up"), note (100 - i, argv[argc] ? "never" : "down"), indirectly (i, "far");
}
END
source=$PWD/main.c

train () {
  cc -O2 -fprofile-generate -fchecking=2 "$@" "$source" -o app
  run ./app >/dev/null
}
check_against_libgcov "-O2" train
check_against_libgcov "-flto" train -flto

is_split () {
  cc -O2 -fprofile-generate -S "$source"
  contains main.s '^note\.part\.0'
}
check "the function is split" is_split
