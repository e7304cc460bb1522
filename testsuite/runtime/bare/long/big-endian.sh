# shellcheck shell=bash
# 32-bit big-endian PowerPC, whose libgcov has all the profilers.
. "$TEST_LIB/scenario.sh"
. "$SRC/../lib.bash"

export CC=powerpc-linux-gnu-gcc-12 GCOV=powerpc-linux-gnu-gcov-12 RUN=qemu-ppc
PLUGIN=-fplugin=$BUILD/bare/$CC/compactprof.so
export QEMU_LD_PREFIX=/usr/powerpc-linux-gnu

for flags in -O0 "-O2 -flto" "-Os -fprofile-update=atomic"; do
  # shellcheck disable=SC2086
  check "$flags" equals_libgcov -fprofile-generate -fchecking=2 $flags
done

memory_dump () {
  build_steps -O2 -fprofile-generate -ftest-coverage
  run ./app 100 memory > ram.bin
  convert app ram.bin
  stated_counts
  silent "$CC" -O2 -fprofile-use -Wall -c "$BARE_SRC/work.c"
}
check "a memory dump, and -fprofile-use" in_directory memory memory_dump

no_hosted_runtime () {
  cc --coverage -c "$BARE_SRC/work.c" 2> notes
  contains notes "not supported without -fplugin-arg-compactprof-runtime=bare.* left to libgcov"
}
check "without the option a unit is left to libgcov" no_hosted_runtime
