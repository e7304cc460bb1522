# shellcheck shell=bash
# An instrumented library counts in a program that knows nothing of profiling.
. "$TEST_LIB/scenario.sh"

"$CC" -O2 -pthread "$SRC/plain-host.c" -ldl -o host
host=$PWD/host

checks () {
  cc -O2 -fPIC -shared -fprofile-generate -ftest-coverage -DNAME=loaded "$SRC/library.c" -o \
    libloaded.so
  check "dlmopen" enters "loaded_step=10 loaded_unload=2" run "$host" in_namespaces
  check "__gcov_dump, found by dlsym" enters loaded_step=5 exits_with 137 run "$host" dump_by_name
  check "loads and unloads on three threads" enters loaded_step=300 run "$host" on_threads
  check "threads whose pointers are alike, also in a child" \
    enters loaded_step=$((5 + 2 * 7 * 200000)) run "$host" on_alike_stacks
  check "a load during exit" enters "loaded_step=5 loaded_unload=1" run "$host" while_exiting
  check "an unload after chdir" enters loaded_step=5 run "$host" after_chdir
  check "an unload on both sides of a fork" enters loaded_step=15 run "$host" unload_in_child
  if is_native; then
    check "LD_PRELOAD" enters "loaded_load=1 loaded_unload=1" \
      env LD_PRELOAD=./libloaded.so /bin/true
  fi
}
in_each_mode checks
