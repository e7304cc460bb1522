# shellcheck shell=bash
# The runtime needs only a few stated symbols, exports none and brings in no part of libgcov.
. "$TEST_LIB/scenario.sh"

from_linker='__start_\w+|__stop_\w+|__ehdr_start|__dso_handle|_DYNAMIC|_GLOBAL_OFFSET_TABLE_'
from_libc='__cxa_atexit|__register_atfork|dl_iterate_phdr|environ|__environ|getauxval'

echo 'int work (int (*f) (int), int x) { return f (x) % x; }' >work.c
echo 'int main (void) { return 0; }' >main.c
sources=$PWD

needs_little () {
  nm --undefined-only work.o | grep -vE " ($from_linker|$from_libc)\$| [wv] _*gcov_\\w+\$" >others || true
  equal "$(cat others)" ""
}

exports_nothing () {
  "$CC" -fprofile-generate -shared work.o -o libwork.so
  equal "$(nm --dynamic --defined-only --just-symbols libwork.so | grep -vxE '_init|_fini|_end|_edata|__bss_start')" work
  readelf --wide --dynamic --segments libwork.so >headers
  lacks headers 'TEXTREL|STATIC_TLS|RWE'
}

# Units share one copy of the runtime, and so one constructor.
constructors () { size -A "$1" | awk '$1 == ".init_array" { print $2 }'; }
links_once () {
  cc -O2 -fprofile-generate "$sources/main.c" -o one
  cc -O2 -fprofile-generate "$sources/main.c" work.o -o two
  equal "$(constructors two)" "$(constructors one)"
  nm --defined-only two >symbols
  lacks symbols '__gcov_(init|exit|open|merge_\w+)$|_sub_[ID]_'
}

checks () {
  cc -O2 -fPIC -fprofile-generate -c "$sources/work.c"
  check "undefined symbols are on the list" needs_little
  check "a library exports only its own, and has no static TLS" exports_nothing
  check "a unit adds no constructor and nothing of libgcov" links_once
}
in_each_mode checks
