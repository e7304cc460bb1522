# shellcheck shell=bash
# Virtual calls, thunks, exceptions and shared templates in C++ count as with libgcov.
. "$TEST_LIB/scenario.sh"

require "a C++ compiler" command -v "$CXX"

train () {
  cxx -fprofile-generate -fchecking=2 "$@" "$SRC/classes.cc" "$SRC/shapes.cc" -o app
  run ./app
}
for flags in -O0 "-O2 -fPIC" "-O3 -fnon-call-exceptions" "-O2 -flto"; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train $flags
done

# Left to devirtualise, newer GCCs make libgcov miss this call.
half_destroyed () {
  local flags=(-O2 -fno-early-inlining -fprofile-generate)
  if [ "$UPDATE" = libgcov ]; then flags+=(-fno-devirtualize); fi
  cxx "${flags[@]}" "$SRC/half-destroyed.cc" -o app
  run ./app
}
check_against_libgcov "a virtual call in a destructor" half_destroyed
