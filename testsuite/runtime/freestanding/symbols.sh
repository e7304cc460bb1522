# shellcheck shell=bash
# The runtime needs only a few stated symbols and adds little to a binary.
. "$TEST_LIB/scenario.sh"

from_linker='__start_\w+|__stop_\w+|__ehdr_start|__dso_handle|_DYNAMIC|_GLOBAL_OFFSET_TABLE_'
from_libc='__cxa_atexit|__cxa_at_quick_exit|__register_atfork|pthread_atfork|dl_iterate_phdr'
from_libc+='|environ|exit|getauxval|__libc_single_threaded'
# For binaries that also hold libgcov's units.
from_libgcov='__gcov_init|__gcov_dump_one|__gcov_master|__gcov_root'
from_libgcov+='|__gcov_dump|__gcov_reset|__gcov_dump_int|__gcov_reset_int|__gcov_time_profiler_counter'

echo 'int work (int (*f) (int), int x) { return f (x) % x; }' >work.c
echo 'int main (void) { return 0; }' >main.c
sources=$PWD

needs_little () {
  nm --undefined-only --just-symbols work.o >needed
  equal "$(grep -vxE "$from_linker|$from_libc|$from_libgcov" needed || true)" ""
}

exports () {
  # On AArch64, GNU ld lists hidden symbols for a library of one unit.
  readelf --wide --dyn-syms "$1" | awk -v arch="$TARGET_ARCH" '
    NR > 3 && $5 != "LOCAL" && $7 != "UND" && (arch != "aarch64" || $6 != "HIDDEN") { print $8 }' | sort
}

exports_little () {
  "$CC" -fprofile-generate -shared work.o -o libwork.so
  "$CC" -fprofile-generate -shared -fPIC "$sources/work.c" -o libstock.so
  equal "$(comm -23 <(exports libwork.so) <(exports libstock.so) | xargs)" \
    "__gcov_dump __gcov_reset"
  "$CC" -fprofile-generate -shared -Wl,--exclude-libs,libgcov.a work.o -o libbare.so
  equal "$(exports libbare.so | grep -E 'gcov|compactprof' || true)" ""
  cc -fprofile-generate -shared -fPIC -fvisibility=hidden "$sources/work.c" -o libhidden.so
  equal "$(exports libhidden.so | xargs)" ""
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
  check "a library exports only two more of libgcov's names, and has no static TLS" exports_little
  check "the program's own references stay strong" keeps_references_strong
  check "a unit adds no constructor and nothing of libgcov" links_once
}
in_each_mode checks
