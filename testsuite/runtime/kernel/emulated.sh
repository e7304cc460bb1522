# shellcheck shell=bash
# Streaming mode, which a system call ends, and a tagged heap.
. "$SRC/lib.bash"

require qemu-aarch64 test "$RUN" = qemu-aarch64
mkdir lib
build_guests .

# counts VARIABLE PROGRAM VARIANT
counts () {
  enters step=4 qemu-aarch64 -cpu max,pauth=off,sve256=on,sme256=on -E LD_LIBRARY_PATH=lib -E "$@"
}
for program in whole split; do
  check "$program: streaming threads" counts STREAMING=1 ./$program threads
  for variant in forks threads; do
    check "$program: tagged $variant" counts GLIBC_TUNABLES=glibc.mem.tagging=3 ./$program $variant
  done
done
