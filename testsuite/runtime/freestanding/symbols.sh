# shellcheck shell=bash
# The runtime needs only a few stated symbols and adds little to a binary.
. "$TEST_LIB/scenario.sh"

from_linker='__start_\w+|__stop_\w+|__ehdr_start|__dso_handle|_DYNAMIC|_GLOBAL_OFFSET_TABLE_'
from_libc='__cxa_atexit|__cxa_at_quick_exit|__register_atfork|pthread_atfork|dl_iterate_phdr|dlsym'
from_libc+='|environ|exit|getauxval|__libc_single_threaded'
# For binaries that also hold libgcov's units.
from_libgcov='__gcov_init|__gcov_dump_one|__gcov_master|__gcov_root'

echo 'int work (int (*f) (int), int x) { return f (x) % x; }' >work.c
echo 'int main (void) { return 0; }' >main.c
sources=$PWD

needs_little () {
  nm --undefined-only --just-symbols work.o >needed
  equal "$(grep -vxE "$from_linker|$from_libc|$from_libgcov" needed || true)" ""
}

exports () {
  readelf --wide --dyn-syms "$1" |
    awk '$5 != "LOCAL" && $6 != "HIDDEN" && $7 != "UND" { print $8 }' | grep -v '^__gcov_' | sort
}

exports_little () {
  "$CC" -fprofile-generate -shared work.o -o libwork.so
  "$CC" -fprofile-generate -shared -fPIC "$sources/work.c" -o libstock.so
  equal "$(comm -23 <(exports libwork.so) <(exports libstock.so))" ""
  readelf --wide --dynamic --segments libwork.so >headers
  lacks headers 'TEXTREL|STATIC_TLS|RWE'
}

# The runtime's references are weak, which must not rub off on the program's.
keeps_references_strong () {
  local name
  for name in ${from_libc//|/ }; do
    echo "extern char ${name}[]; char *address_of_$name (void) { return $name; }"
  done >uses.c
  cc -fno-builtin --coverage -c uses.c
  nm --undefined-only uses.o >needed
  lacks needed " [wv] ($from_libc)\$"
}

# Units share one copy of the runtime, and so one constructor.
constructors () { size -A "$1" | awk '$1 == ".init_array" { print $2 }'; }
links_once () {
  cc -O2 -fprofile-generate "$sources/main.c" -o one
  cc -O2 -fprofile-generate "$sources/main.c" "$sources/work.c" -o two
  equal "$(constructors two)" "$(constructors one)"
  nm --defined-only two >symbols
  lacks symbols '__gcov_(init|exit|open|merge_\w+)$|_sub_[ID]_'
}

checks () {
  cc -O2 -fPIC -fprofile-generate -c "$sources/work.c"
  check "undefined symbols are on the list" needs_little
  check "a library exports nothing new, and has no static TLS" exports_little
  check "the program's own references stay strong" keeps_references_strong
  check "a unit adds no constructor and nothing of libgcov" links_once
}
in_each_mode checks
