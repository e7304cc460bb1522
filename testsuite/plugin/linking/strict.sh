# shellcheck shell=bash
# Links with unusual flags.
. "$SRC/lib.bash"

counts () {
  cc -O2 -fprofile-generate -ftest-coverage "$@" main.c work.c -o app
  enters "main=1 work=3" run ./app
}
without_warnings () { counts "$linker" -Wl,--warn-common,--fatal-warnings,-z,text; }
with_each_linker "no warning" without_warnings

require "x86-64" test "$TARGET_ARCH" = x86_64
if can_link -fsplit-stack -fuse-ld=gold; then
  check "split stacks" counts -fsplit-stack -fuse-ld=gold
fi
for register in rcx rsi rdi r11; do
  check "-ffixed-$register" counts -Os -ffixed-$register
done

echo 'char large[3ul << 30];' >large.c
large_data () {
  cc -O2 --coverage "$linker" -mcmodel=medium large.c main.c work.c -o app 2>messages
  if [ "$linker" = -fuse-ld=mold ]; then
    contains messages 'mold.*libgcov'
    UPDATE=libgcov enters "main=1 work=3" run ./app
  else
    enters "main=1 work=3" run ./app
    test -e prof.bin
  fi
}
with_each_linker "3 GB of data" large_data
