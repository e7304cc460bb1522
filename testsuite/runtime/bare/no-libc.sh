# shellcheck shell=bash
# A -nostdlib program that runs its constructors writes prof.bin with the usual runtime.
. "$TEST_LIB/scenario.sh"

train () {
  cc -fprofile-generate -ftest-coverage -c "$SRC/no-libc.c" "${@:2}"
  "$CC" -nostdlib -static no-libc.o -o app
  enters "step=$1" run ./app
}
check "-ffreestanding" in_directory plain train 100 -O2 -ffreestanding
check "counting before the constructors" in_directory early train 101 -O0 -ffreestanding -DEARLY

same_code () {
  cc -O2 --coverage -frandom-seed=1 -S "$SRC/no-libc.c" "${@:2}"
  mv no-libc.s "$1"
}
default_is_atomic () {
  same_code default -ffreestanding
  same_code atomic -ffreestanding -fplugin-arg-compactprof-update=atomic
  same_code thread -ffreestanding -fplugin-arg-compactprof-update=thread
  cmp default atomic
  fails cmp -s default thread
}
check "-ffreestanding defaults to update=atomic" default_is_atomic
