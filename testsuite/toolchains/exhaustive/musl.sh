# shellcheck shell=bash
# Programs that use musl have the counts that libgcov gives with glibc.  (The compiler's libgcov was
# built for glibc, and does not link with musl.)
# shellcheck source=testsuite/toolchains/lib.bash
. "$SRC/lib.bash"

require "a native compiler" is_native
require "musl" command -v musl-gcc

with_musl () {
  if [ "$UPDATE" = libgcov ]; then "$@"; return; fi
  export REALGCC=$CC
  CC=musl-gcc "$@"
  lacks app GLIBC_
}
check_against_libgcov "dynamic" with_musl one_program
check_against_libgcov "static" with_musl one_program -static
check_against_libgcov "shared library" with_musl with_shared_library
check_against_libgcov "LTO" with_musl one_program -flto
