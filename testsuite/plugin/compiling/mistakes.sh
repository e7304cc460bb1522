# shellcheck shell=bash
# A mistake on the command line gives one error, with the remedy.
. "$TEST_LIB/scenario.sh"

echo 'int next (int x) { return x > 1 ? x : 1; }' >next.c
echo 'int next (int); int main (void) { for (int i = 0; i < 9; i++) next (i); }' >main.c

# refused REGEX COMMAND...
refused () {
  fails "${@:2}" 2>messages
  cat messages
  equal "$(grep -v '^lto-wrapper' messages | grep -ciE 'error.*(compactprof|fplugin)')" 1
  contains messages "$1"
  lacks messages 'internal compiler error'
}
argument=-fplugin-arg-compactprof
check "an unknown argument" refused 'update' cc $argument-updte=atomic --coverage -c main.c
check "an unknown mode" refused 'thread.*atomic' cc $argument-update=racy --coverage -c main.c
check "a missing mode" refused 'thread.*atomic' cc $argument-update --coverage -c main.c
check "a value for disable" refused 'disable' cc $argument-disable=no --coverage -c main.c

cc -O2 -flto --coverage -c main.c next.c
check "an LTO link without the plugin" refused '-fplugin' "$CC" -O2 -flto --coverage main.o next.o

link_without_profile_flags () {
  cc -O2 -flto main.o next.o -lgcov -o app
  enters "main=1 next=9" run ./app
}
check "an LTO link with the plugin needs no other flag" link_without_profile_flags

fat_objects () {
  cc -O2 -flto -ffat-lto-objects --coverage -c main.c next.c
  "$CC" -fno-lto --coverage main.o next.o -o app
  enters "main=1 next=9" run ./app
  cc -O2 -flto --coverage main.o next.o -o app
  enters "main=1 next=9" run ./app
}
check "fat LTO objects link either way" fat_objects

if is_native; then
  for other in $(compgen -c gcc- | grep -xE 'gcc-1[1-6]' | sort -u); do
    [ "$other" = "gcc-$GCC_MAJOR" ] ||
      check "loading into $other" refused "built for GCC $GCC_MAJOR.*this is GCC ${other#gcc-}" \
        "$other" "$PLUGIN" --coverage -c main.c
  done
fi

for other in {x86_64,aarch64}-linux-gnu-gcc-"$GCC_MAJOR"; do
  if [[ $other != "$TARGET_ARCH"-* ]] && command -v "$other" >/dev/null &&
    [ "$("$other" -dumpfullversion)" = "$("$CC" -dumpfullversion)" ]; then
    check "loading into $other" refused "targets $TARGET_ARCH.*targets ${other%%-*}" \
      "$other" "$PLUGIN" --coverage -c main.c
  fi
done
