# shellcheck shell=bash
# A library that hides its insides with objcopy still shares the program's runtime.
. "$SRC/lib.bash"

flags=(-O2 -fprofile-generate -ftest-coverage)

either_order () {
  "$CC" "$linker" "${flags[@]}" "$@" main.o sealed.o -o app
  enters "main=1 work=3 step=3" run ./app
  "$CC" "$linker" "${flags[@]}" "$@" sealed.o main.o -o app
  enters "main=1 work=3 step=3" run ./app
}

# seal OBJCOPY-OPTION FLAG...
seal () {
  cc "${flags[@]}" "${@:2}" -c main.c work.c
  binutil ld -r work.o -o sealed.o
  binutil objcopy "$1" sealed.o
}
seal --localize-hidden
with_each_linker "--localize-hidden" either_order
seal --keep-global-symbol=work -fPIC
with_each_linker "--keep-global-symbol, PIC" either_order
seal --keep-global-symbol=work -fno-pie
with_each_linker "--keep-global-symbol, no PIE" either_order -no-pie

require "LLVM 22's objcopy" hash llvm-objcopy-22
llvm-objcopy-22 --strip-debug work.o sealed.o
linker=-fuse-ld=bfd check "stripped by LLVM" either_order -no-pie

is_refused () {
  llvm-objcopy-22 --localize-hidden work.o sealed.o
  "$CC" "${flags[@]}" -no-pie main.o sealed.o -o app
  exits_with 1 timeout 20 ${RUN:+"$RUN"} ./app 2>messages
  contains messages 'two copies of the runtime'
}
check "sealed by LLVM" is_refused
