# shellcheck shell=bash
# gdb steps over counting, and can ask for a dump or a reset.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native
require gdb gdb -nx -batch -ex run /bin/true
cat >main.c <<'END'
__attribute__ ((noipa)) int add (int a, int b) { return a + b > 3 ? a : b; }
int main (int argc, char **argv)
{
  int x = add (argc, 2);
  x = add (x, 2);
  x = add (x, 3);
  return add (x, 0) > 9;
}
END

# debug COMMAND...: runs up to main, and then those.
debug () {
  printf '%s\n' 'break main' run "$@" >commands
  COMPACTPROF_CONTINUOUS=0 gdb -nx -batch -x commands ./app >session 2>&1
}

steps () {
  cc "$1" -g --coverage main.c -o app
  debug next next backtrace
  contains session '^#0  (0x[0-9a-f]+ in )?main .*main\.c:[56]$'
}
check "next at -O0" steps -O0
check "next at -Og" steps -Og
check "next at -O2" steps -O2

cc -g --coverage main.c -o app
check "a reset and a dump" enters add=2 \
  debug next 'call (void) __gcov_reset ()' next next 'call (void) __gcov_dump ()' kill
