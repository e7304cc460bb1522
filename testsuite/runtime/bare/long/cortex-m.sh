# shellcheck shell=bash
# A Cortex-M3 board in qemu-system-arm.
. "$TEST_LIB/scenario.sh"
. "$SRC/../lib.bash"
. "$SRC/board.bash"

export GCOV=arm-none-eabi-gcov PLUGIN=-fplugin=$BOARD_PLUGIN
RUNTIME=$BUILD/compactprof-bare.c
arm () { "$BOARD_GCC" -mcpu="${CPU:-cortex-m3}" "$HEADER" "$@"; }
link () { arm -nostartfiles -T board.ld ./*.o -o firmware.elf "$@"; }

example () {
  mkdir -p bin include share/compactprof
  ln -s "$COMPACTPROF" bin
  cp "$TOP/runtime/include/compactprof.h" include
  cp "$RUNTIME" share/compactprof
  from_manual main.c board.c board.ld example.sh
  PREFIX=$PWD PATH=$PWD/bin:$PATH LD_LIBRARY_PATH=${BOARD_PLUGIN%/*} bash -e example.sh
  contains capture.log '^pass'
  contains main.c.gcov '^ *111: .* n = n % 2'
}
check "the manual's example" in_directory example example

# build_work FLAG...: only work.c is instrumented.
build_work () {
  from_manual board.c board.ld lock.c
  arm -Os -c board.c lock.c "$SRC/send.c" ${SEND:+"$SEND"}
  arm "$@" -c "$BARE_SRC/work.c"
}

with_libgcov () {
  SEND=-DWITH_LIBGCOV build_work "$@" --coverage -fprofile-info-section=gcov_info
  arm -c "$SRC/gcov-info.c"
  link --coverage --specs=nosys.specs -Wl,--defsym=end=bss_end
  on_board firmware.elf capture
  tail -c +$((${#PWD} + 12)) capture > work.gcda
}
with_plugin_and () {
  build_work "$PLUGIN" "$@"
  arm "$PLUGIN" "$@" -c "$RUNTIME"
  link "$PLUGIN" "$@"
  on_board firmware.elf capture
  convert firmware.elf capture
}
# libgcov's stream has no summary.
arcs_equal_libgcov () {
  in_directory build with_libgcov "$@"
  mv build libgcov
  in_directory build with_plugin_and --coverage -fchecking=2 "$@"
  same_gcda --ignore runs --ignore sum_max libgcov build
}
check "arcs at -O0" in_directory O0 arcs_equal_libgcov -O0
check "arcs at -Os, with --gc-sections" \
  in_directory Os arcs_equal_libgcov -Os -ffunction-sections -Wl,--gc-sections
CPU=cortex-m0 check "arcs at -O2 for Cortex-M0" in_directory m0 arcs_equal_libgcov -O2

counters () { gcda_field work.gcda "$1" | sort | paste -s -d '|'; }
values () {
  with_plugin_and -O2 -fprofile-generate -ftest-coverage -fchecking=2 "$@"
  stated_counts
  # Each site's total and number of values, then each value with its count.
  equal "$(counters top-value)" \
    "100 2 0 80 24 20|100 3 7 50 1099511627776 25 -1 25 100 2 16 60 50 40"
  equal "$(counters indirect-call | cut -d ' ' -f 1,2,4,6)" "75 2 50 25"
  equal "$(counters interval)" "16 56 28 0"
  equal "$(counters pow2)" "40 60"
  equal "$(counters average)" "480 100"
  silent arm -O2 -fprofile-use -Wall -c "$BARE_SRC/work.c" -fopt-info-optimized=used
  contains used "Indirect call -> direct call .* => twice"
  contains used "div/mod by constant 7"
}
check "value profiles, and -fprofile-use" in_directory values values
check "the same under the lock, with -flto" in_directory locked values -fprofile-update=atomic -flto

interrupts () {
  from_manual board.c board.ld lock.c
  arm -Os -c board.c
  arm "$PLUGIN" -O2 --coverage -fprofile-update=atomic -c "$SRC/interrupts.c" "$RUNTIME"
  fails link 2> errors
  contains errors "undefined reference to .compactprof_lock"
  arm "$PLUGIN" -O2 --coverage -fprofile-update=atomic -c lock.c
  link
  on_board firmware.elf capture -icount shift=5
  convert firmware.elf capture
  stated_counts
  entry_counts step=202000
}
check "interrupts lose no count under the lock" in_directory interrupts interrupts

debugger () {
  SEND=-DSILENT build_work "$PLUGIN" -O2 --coverage
  link
  # gdb fails if QEMU ends before the last reply is acknowledged.
  gdb-multiarch -nx -batch firmware.elf \
    -ex 'target remote | exec qemu-system-arm -M mps2-an385 -display none -serial null -S -gdb stdio -kernel firmware.elf' \
    -ex 'break finished' -ex continue -ex 'dump binary memory ram.bin 0x20000000 0x20010000' -ex kill ||
    true
  convert firmware.elf ram.bin
  stated_counts
}
check "a debugger's dump, with no runtime in the program" in_directory debugger debugger

naked_function () {
  echo '__attribute__ ((naked)) void swap (void) { __asm__ ("bx lr"); }' > naked.c
  arm "$PLUGIN" -O2 -fprofile-generate -c naked.c 2> notes
  contains notes "naked function .swap. is not counted"
  arm-none-eabi-objdump -d naked.o > code
  lacks code 'ldr|str|push'
}
check "a naked function is left as it is" in_directory naked naked_function

small_and_alone () {
  arm "$@" -Wall -Wextra -Wconversion -Wpedantic -Werror -fstack-usage -c "$RUNTIME"
  equal "$(arm-none-eabi-nm -u compactprof-bare.o | sed '/ w /d')" ""
  # No function recurses, so no chain of calls needs more than all of them.
  awk '$1 !~ /cp_(value|.*_locked)$|_reset$|_text$/ { sum += $2 } END { print sum; exit sum > 256 }' \
    compactprof-bare.su
}
check "the runtime calls nothing, and keeps to its stack (-Os)" small_and_alone -Os
check "the same at -O2" small_and_alone -O2

not_loaded () {
  arm-none-eabi-objcopy -O binary example/firmware.elf flash.bin
  lacks flash.bin 'gcda|main\.c'
  contains example/firmware.elf 'main\.gcda'
}
check "descriptors and names take no flash" not_loaded

discarding_script () {
  cp example/{*.o,capture.log} .
  from_manual board.ld
  sed -i '$d' board.ld
  { grep '(INFO)' "$TOP/doc/bare.md"; echo '/DISCARD/ : { *(*) } }'; } >> board.ld
  arm -nostdlib -T board.ld main.o board.o compactprof-bare.o -o firmware.elf
  convert --output-dir converted firmware.elf capture.log
  test -n "$(find converted -name main.gcda)"
}
check "a script that discards unknown sections" discarding_script
