# shellcheck shell=bash
# Unusual calling conventions change neither a program's results nor its counts.
. "$TEST_LIB/scenario.sh"

"$CC" -O2 "$SRC/conventions.c" -o plain
run ./plain >output
want=$PWD/output

train () {
  cc -fprofile-generate -fchecking=2 "$@" "$SRC/conventions.c" -o app
  run ./app | cmp "$want" -
}
for flags in -O0 -O2 "-Os -fPIC" "-O3 -flto"; do
  # shellcheck disable=SC2086
  check_against_libgcov "$flags" train $flags
done

# libgcov's counts are wrong here.
if gcc_at_least 15; then
  tail_calls=(-O2 '-DTAIL=[[gnu::musttail]]')
  check "musttail with value sites" in_directory generate train "${tail_calls[@]}"
  cc --coverage "${tail_calls[@]}" "$SRC/conventions.c" -o app
  check "musttail under coverage" enters "add=114 divide=57 rotate=76 stop=19" run ./app
fi
