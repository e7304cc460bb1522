# shellcheck shell=bash
# Virtual calls whose target GCC guesses, rightly or wrongly, count as with libgcov.
. "$TEST_LIB/scenario.sh"

require "a C++ compiler" command -v "$CXX"

cat >shape.h <<'END'
struct shape { virtual int sides () const { return 0; } };
int sides_of (const shape &);
END
cat >guess.cc <<'END'
#include "shape.h"
__attribute__ ((noipa)) int sides_of (const shape &it) { return it.sides () + 1; }
END
cat >main.cc <<'END'
#include "shape.h"
struct square : shape { int sides () const override { return 4; } };
int main ()
{
  int sum = 0;
  for (int i = 0; i < 100; i++)
    sum += i % 10 < 7 ? sides_of (shape ()) : sides_of (square ());
  return sum != 220;
}
END
sources=("$PWD/guess.cc" "$PWD/main.cc")

train () {
  cxx -O2 -fprofile-generate -fchecking=2 "$@" "${sources[@]}" -o app
  run ./app
}
check_against_libgcov "-O2" train
check_against_libgcov "-fPIC" train -fPIC
check_against_libgcov "-flto" train -flto

is_guessed () {
  cxx -O2 -fprofile-generate -fdump-tree-optimized=guess.txt -c guess.cc
  contains guess.txt 'if \(.* [=!]= sides\)'
}
check "GCC does guess" is_guessed
