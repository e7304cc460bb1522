# shellcheck shell=bash
# Every linker keeps one runtime and the whole descriptor table.
# shellcheck source=testsuite/plugin/toolchains/lib.bash
. "$SRC/lib.bash"

for linker in bfd gold lld mold; do
  UPDATE_MODES=thread check_linker $linker
done
check_build partial_links -flto
check_build stripped -static
check_build one_program -static-pie -fPIE
check_build one_program -no-pie -fno-pie
check_build with_shared_library -fno-plt -Wl,-z,now,-z,defs
