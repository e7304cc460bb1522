# shellcheck shell=bash
# Options that restrict or reshape the generated code, with which the plugin's code must agree.
# shellcheck source=testsuite/plugin/toolchains/lib.bash
. "$SRC/lib.bash"

check_build one_program -g3 -pipe -fstack-protector-all -fstack-clash-protection -D_FORTIFY_SOURCE=2
check_build one_program -fno-asynchronous-unwind-tables -fno-omit-frame-pointer
check_build one_program -g -fno-dwarf2-cfi-asm -gsplit-dwarf
check_build with_shared_library -ftls-model=global-dynamic -fno-semantic-interposition
check_build one_program -flto -flto-partition=max
check_build one_program -flto -ffat-lto-objects

case $TARGET_ARCH in
  x86_64)
    check_build with_shared_library -masm=intel
    check_build one_program -masm=intel -flto
    check_build with_shared_library -fcf-protection
    check_build one_program -mcmodel=medium -mlarge-data-threshold=0
    check_build with_shared_library -mcmodel=large
    check_build with_shared_library -mtls-dialect=gnu2
    check_build one_program -mno-red-zone -mno-tls-direct-seg-refs
    check_build one_program -O3 -march=native
    ;;
  aarch64)
    check_build with_shared_library -mbranch-protection=standard
    check_build one_program -march=armv8.2-a+sve -O3
    check_build one_program -mno-outline-atomics
    check_build one_program -mcmodel=large -fno-pie -no-pie
    check_build with_shared_library -mtls-dialect=trad
    ;;
esac
