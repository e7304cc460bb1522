# shellcheck shell=bash
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

require "an AArch64 compiler" test "$TARGET_ARCH" = aarch64

# build_guests DIRECTORY: "whole" has step in it, and "split" finds it in lib/.
build_guests () {
  echo 'void step (void) {}' >step.c
  local flags=(-O2 -fprofile-generate -ftest-coverage -pthread "-Wl,-z,now")
  cc "${flags[@]}" -mgeneral-regs-only -fPIC -c step.c
  cc "${flags[@]}" -c "$SRC/guest.c" "$SRC/vectors.S"
  "$CC" "${flags[@]}" -shared step.o -o "$1"/lib/libstep.so
  "$CC" "${flags[@]}" guest.o vectors.o step.o -o "$1"/whole
  "$CC" "${flags[@]}" guest.o vectors.o -L"$1"/lib -lstep -o "$1"/split
}
