# shellcheck shell=bash
# A small function starts early enough in a cache line to end in it, unless the user chose otherwise.
. "$TEST_LIB/scenario.sh"

echo 'int twice (int value) { return 2 * value; }' >small.c

# aligned_to BYTES FLAG...
aligned_to () {
  cc -fprofile-generate "${@:2}" -ffunction-sections -c small.c
  equal "$(readelf -SW small.o | awk '/ \.text\.twice / { print $NF }')" "$1"
}
least=1
[ "$TARGET_ARCH" != aarch64 ] || least=4

check "at -O2" aligned_to 32 -O2
check "at -Os" aligned_to $least -Os
check "with -falign-functions=8" aligned_to 8 -O2 -falign-functions=8
check "with -falign-functions=64" aligned_to 64 -O2 -falign-functions=64
