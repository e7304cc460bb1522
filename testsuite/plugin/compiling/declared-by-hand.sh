# shellcheck shell=bash
# Programs declare libgcov's functions in many ways, and each reaches the runtime.
. "$TEST_LIB/scenario.sh"

# dumps DECLARATION CALL FLAG...
dumps () {
  cat >main.c <<END
#include <signal.h>
$1
int main (void) { $2; raise (SIGKILL); }
END
  cc -O2 --coverage "${@:3}" main.c -o app
  enters main=1 exits_with 137 run ./app
}
weak='void __gcov_dump (void) __attribute__ ((weak));'
check "<gcov.h>" dumps '#include <gcov.h>' '__gcov_dump ()'
check "weak" dumps "$weak" 'if (__gcov_dump) __gcov_dump ()'
check "weak, with LTO" dumps "$weak" 'if (__gcov_dump) __gcov_dump ()' -flto
check "a weak reference" \
  dumps 'static void dump (void) __attribute__ ((weakref ("__gcov_dump")));' 'dump ()'
check "an assembler name" dumps 'void dump (void) __asm__ ("__gcov_dump");' 'dump ()'
check "a pointer" dumps 'void __gcov_dump (void); void (*volatile dump) (void) = __gcov_dump;' \
  'dump ()'

# from_other_unit FLAG...: the caller has no counters of its own.
from_other_unit () {
  echo 'void __gcov_dump (void); void dump (void) { __gcov_dump (); }' >dump.c
  "$CC" "$@" -c dump.c
  dumps 'void dump (void);' 'dump ()' dump.o "${@/#-fplugin=*/-g}"
}
check "a plain unit" from_other_unit -O2
check "a plain unit, with LTO" from_other_unit -O2 -flto
check "an excluded unit" from_other_unit "$PLUGIN" -fprofile-arcs -fprofile-exclude-files=dump
