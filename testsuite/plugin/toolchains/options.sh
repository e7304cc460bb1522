# shellcheck shell=bash
# Options that change how code is written or linked leave the counts as libgcov has them.
# shellcheck source=testsuite/plugin/toolchains/lib.bash
. "$SRC/lib.bash"

UPDATE_MODES=thread check_build one_program "${collect_garbage[@]}"
UPDATE_MODES=thread check_build partial_links
UPDATE_MODES=thread check_build stripped
[ "$TARGET_ARCH" = x86_64 ] || exit 0

check_build one_program -masm=intel

# One object without the property would switch the protection off for the whole program.
keeps_control_flow_protection () {
  compile -fcf-protection
  "$CC" -r main.o work.o -o whole.o
  readelf --notes whole.o >notes
  contains notes "IBT, SHSTK"
  link_and_run main.o work.o
  readelf --segments --wide app >segments
  contains segments "GNU_STACK.* RW "
}
check "-fcf-protection and a non-executable stack survive" keeps_control_flow_protection

left_to_libgcov () {
  local flags=("$1" -O2 -Werror -fprofile-generate -frandom-seed=1 -S)
  flags+=("$TOP/testsuite/packaging/builds/project/app.c")
  "$CC" "${flags[@]}"
  mv app.s libgcov.s
  cc "${flags[@]}" 2>notes
  contains notes "note: .*libgcov"
  # All that the plugin adds is a local symbol which says that it was loaded.
  grep -v '\.set \.L' app.s | cmp libgcov.s -
}
check "-m32 is left to libgcov, with a note" left_to_libgcov -m32
check "-mx32 is left to libgcov, with a note" left_to_libgcov -mx32
