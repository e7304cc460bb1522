# shellcheck shell=bash
# Programs that use musl have libgcov's counts.
# shellcheck source=testsuite/plugin/toolchains/lib.bash
. "$SRC/lib.bash"

require "a native compiler" is_native
require "musl" command -v musl-gcc
export REALGCC=$CC
CC=musl-gcc

check_build one_program
check_build one_program -static
check_build one_program -flto
check_build with_shared_library
