# shellcheck shell=bash
# Objects of two releases do not link.
. "$SRC/lib.bash"

cc --coverage -c main.c
cc --coverage -S work.c

refused () {
  fails "$CC" "$linker" --coverage "${@:2}" -o app 2>messages
  contains messages "$1"
}

sed -E 's/__compactprof([2-9])_/__compactprof1\1_/g' work.s | "$CC" -c -x assembler - -o later.o
with_each_linker "a later release" refused objects_of_two_releases main.o later.o

# What matters of an object of 0.1.0.
"$CC" -c -x assembler - -o first.o <<'END'
.section .text.__compactprof1_, "axG", %progbits, __compactprof1_group, comdat
.globl __compactprof1_start, work
.hidden __compactprof1_start
__compactprof1_start: work: ret
.section .note.GNU-stack, "", %progbits
END
with_each_linker "release 0.1.0" refused __compactprof1_start first.o main.o
