# shellcheck shell=bash
# For scenarios that build program/ in some way and compare its profile with libgcov's.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

# Each of these compiles and links with FLAG..., and runs the result.
compile () { cc -O2 -fprofile-generate "$@" -c "$SRC"/program/{main,work}.c; }
link_and_run () {
  # In a static program, libgcov's fork crashes unless something else needs this function.
  [ "${UPDATE:-}" != libgcov ] || set -- "$@" -Wl,-u,pthread_mutex_init
  cc -O2 -fprofile-generate -pthread "$@" -o app
  run ./app
}
one_program () {
  compile "$@"
  link_and_run "$@" main.o work.o
}
with_shared_library () {
  compile -fPIC "$@"
  cc -O2 -fprofile-generate -fPIC -shared "$@" work.o -o libwork.so
  link_and_run "$@" main.o -L. -lwork -Wl,-rpath,"$PWD"
}
partial_links () {
  # Debian's mold crashes in a partial link even of libgcov's objects, so it only does the last link.
  local partial=("${@/=mold/=bfd}" -r)
  compile "$@"
  cc "${partial[@]}" main.o -o main-part.o
  cc "${partial[@]}" work.o -o work-part.o
  cc "${partial[@]}" main-part.o work-part.o -o whole.o
  link_and_run "$@" whole.o
}
stripped () {
  compile "$@"
  "$("$CC" -print-prog-name=strip)" --strip-unneeded main.o work.o
  link_and_run "$@" -s main.o work.o
}

# check_build HOW FLAG...
check_build () {
  if can_link "${@:2}"; then
    check_against_libgcov "${1//_/ } ${*:2}" "$@"
  else
    unsupported "this toolchain cannot link with ${*:2}"
  fi
}

collect_garbage=(-ffunction-sections -fdata-sections "-Wl,--gc-sections")

# check_linker NAME
check_linker () {
  check_build one_program -fuse-ld="$1" "${collect_garbage[@]}"
  check_build one_program -fuse-ld="$1" "${collect_garbage[@]}" -static
  check_build with_shared_library -fuse-ld="$1" "${collect_garbage[@]}"
  check_build partial_links -fuse-ld="$1"
  # Only bfd lacks identical code folding, and only lld lacks GCC's LTO.
  [ "$1" = bfd ] || check_build one_program -fuse-ld="$1" -ffunction-sections -Wl,--icf=all
  [ "$1" = lld ] || check_build one_program -fuse-ld="$1" -flto
}
