# shellcheck shell=bash
# An inline function that several units or modules emit is counted once for each call.
. "$TEST_LIB/scenario.sh"

require "a C++ compiler" command -v "$CXX"

write_units () {
  local name
  for name in left right middle; do
    printf '#include "%s"\nDEFINE_USER (%s)\n' "$SRC/shared-inline.h" $name >$name.cc
  done
  echo 'int left (), right (); int main () { return left () + right () != 2 * middle (); }' \
    >>middle.cc
}

program () {
  write_units
  cxx --coverage -fno-early-inlining "$@" left.cc middle.cc right.cc -o app
  run ./app
}
check_counts "-O2 --gc-sections" program -O2 -ffunction-sections -fdata-sections -Wl,--gc-sections
check_counts "-O2 -flto, a partition for each symbol" program -O2 -flto -flto-partition=max

partly_lto () {
  write_units
  cxx -O2 --coverage -fno-early-inlining -c left.cc
  cxx -O2 --coverage -fno-early-inlining -flto left.o middle.cc right.cc -o app
  run ./app
}
check_counts "LTO and ordinary objects" partly_lto

library () {
  write_units
  cxx --coverage -fPIC -shared left.cc right.cc -o libsides.so
  cxx --coverage middle.cc -L. -lsides -Wl,-rpath,"$PWD" -o app
  run ./app
}
check_counts "a library and a program" library
