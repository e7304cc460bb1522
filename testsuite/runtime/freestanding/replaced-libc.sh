# shellcheck shell=bash
# A program may mock libc, or bring an allocator that is itself instrumented.
. "$TEST_LIB/scenario.sh"

flags=(-O2 -fprofile-generate -ftest-coverage -fno-builtin)

mocked () {
  cc "${flags[@]}" "$SRC/mocks.c" -o app
  run ./app
}
check_counts "33 mocks" mocked

allocator_in_program () {
  cc "${flags[@]}" -pthread "$SRC/allocate.c" "$SRC/allocator.c" -o app
  run ./app
}
check_counts "malloc in the program" allocator_in_program

allocator_in_library () {
  cc "${flags[@]}" -fPIC -shared "$SRC/allocator.c" -o liballocator.so
  cc "${flags[@]}" -pthread "$SRC/allocate.c" -L. -lallocator -Wl,-rpath,"$PWD" -o app
  run ./app
}
check_counts "malloc in a library" allocator_in_library
