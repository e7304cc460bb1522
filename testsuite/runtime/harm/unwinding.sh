# shellcheck shell=bash
# A backtrace or a cancellation gets through whatever instruction it starts at.
. "$TEST_LIB/scenario.sh"

variants=(on_a_timer by_cancellation)
[ "$TARGET_ARCH" != x86_64 ] || variants+=(at_every_instruction)
for flags in -O2 "-O0 -fPIC"; do
  # shellcheck disable=SC2086
  cxx $flags -fprofile-generate -pthread -Wl,-z,now "$SRC/unwinding.cc" -o app
  for variant in "${variants[@]}"; do
    check "$flags: $variant" run ./app "$variant"
  done
done
