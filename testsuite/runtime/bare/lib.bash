# shellcheck shell=bash
# The bare runtime in a Linux program, where libgcov can run the same code.
BARE_SRC=$TOP/testsuite/runtime/bare
BARE=-fplugin-arg-compactprof-runtime=bare
HEADER=-I$TOP/runtime/include

# build_steps FLAG...: makes "app" from steps.c, with work.c and $MORE instrumented.
# shellcheck disable=SC2086
build_steps () {
  if [ "${UPDATE:-}" = libgcov ]; then
    "$CC" -DWITH_LIBGCOV -c "$BARE_SRC/steps.c"
    "$CC" "$@" -c "$BARE_SRC/work.c" ${MORE:-}
    "$CC" "$@" -no-pie ./*.o -o app
  else
    "$CC" "$HEADER" -c "$BARE_SRC/steps.c"
    "$CC" "$PLUGIN" $BARE "$@" -c "$BARE_SRC/work.c" ${MORE:-} "$BUILD/compactprof-bare.c"
    "$CC" "$PLUGIN" $BARE "$@" -no-pie ./*.o -o app
  fi
}

# equals_libgcov FLAG...: over two runs, one sent as text and one as bytes.
equals_libgcov () {
  local home order=(--order)
  home=$(mktemp -d "$PWD/oracle.XXXX")
  if may_inline "$@"; then order=(); fi
  UPDATE=libgcov in_directory "$home/build" two_runs "$@"
  mv "$home/build" "$home/libgcov"
  in_directory "$home/build" two_runs "$@"
  cd "$home/build" || return
  no_gcda
  convert app first.log second.bin
  same_gcda "${order[@]}" ../libgcov .
}
two_runs () {
  build_steps "$@"
  run ./app 100 text > first.log
  run ./app 7 raw > second.bin
}
