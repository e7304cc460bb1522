# shellcheck shell=bash
# The bare runtime counts as libgcov does.
. "$TEST_LIB/scenario.sh"
. "$SRC/lib.bash"

for flags in -O0 -Os "-O2 -flto -flto-partition=max -fprofile-update=atomic"; do
  # shellcheck disable=SC2086
  check "$flags" equals_libgcov -fprofile-generate -fchecking=2 $flags
done
cp "$SRC/inline.cc" copy.cc
MORE="$SRC/inline.cc $PWD/copy.cc" check "C++ with --gc-sections" \
  equals_libgcov -fprofile-generate -O1 -fno-inline -fno-rtti -w \
  -ffunction-sections -Wl,--gc-sections

if gcc_at_least 14; then
  check "conditions" equals_libgcov --coverage -fcondition-coverage -O1
fi
if gcc_at_least 15; then check "paths" equals_libgcov --coverage -fpath-coverage -O1; fi

threads () {
  cc $BARE "$HEADER" -O2 -pthread -fprofile-generate -ftest-coverage -no-pie "$SRC/threads.c" \
    "$BUILD/compactprof-bare.c" -o app
  run ./app > capture
  convert app capture
  stated_counts
  equal "$(gcda_field app-threads.gcda top-value | grep 1200000)" \
    "1200000 3 1 400000 2 400000 3 400000"
}
check "threads, with -pthread" in_directory threads threads

many_values () {
  "$CC" "$HEADER" -c "$SRC/steps.c"
  cc $BARE -O2 -fprofile-generate -no-pie steps.o "$SRC/many-values.c" "$BUILD/compactprof-bare.c" \
    -o app
  run ./app 1020 raw > capture
  convert app capture
  local total value count
  read -r total _ value count _ < <(gcda_field app-many-values.gcda top-value)
  equal "$total $value" "1020 7"
  ((count >= 740 && count <= 750))
}
check "a full site keeps its total and its frequent value" in_directory many many_values

mistakes () {
  fails cc $BARE -fplugin-arg-compactprof-update=thread --coverage -c "$SRC/work.c" 2> errors
  contains errors "bare runtime has no .update=thread"
  cc $BARE -flto --coverage -c "$SRC/work.c"
  fails cc -flto -r -flinker-output=nolto-rel work.o -o all.o 2> errors
  contains errors "this -flto link needs .*runtime=bare"
}
check "mistakes are named" in_directory mistakes mistakes
