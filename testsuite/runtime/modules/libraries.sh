# shellcheck shell=bash
# Dumps, resets, forks and exits reach every library, though none exports a symbol for it.
. "$TEST_LIB/scenario.sh"

. "$SRC/build.bash"

reaches_all () { enters "host_step=5 linked_step=5 loaded_step=5" exits_with "$2" run ./host "$1"; }

cycles () {
  enters "loaded_step=300 loaded_load=100 loaded_unload=100" run ./host load_cycles
  equal "$(gcda_field loaded.gcda runs)" 100
}

many_at_once () {
  mkdir copies
  tee copies/{0..299}.so <libloaded.so >/dev/null
  enters "loaded_step=300 loaded_unload=300" run ./host many_at_once
  rm -r copies
}

checks () {
  local variant
  library linked --coverage
  library loaded --coverage
  host --coverage
  for variant in dump_in_host dump_in_library; do check $variant reaches_all $variant 137; done
  for variant in reset_in_host reset_in_library load_after_dump exit_in_library exec_in_host \
    fork_in_host; do
    check $variant reaches_all $variant 0
  done
  check "destructors call modules that have ended" \
    enters "called_back=6 linked_step=7 linked_unload=1" run ./host called_from_destructors
  COMPACTPROF_CONTINUOUS=0 check "a destructor starts the first thread after a write" \
    enters called_back=16 run ./host first_thread_at_exit
  check "100 loads and unloads" cycles
  check "300 libraries at once" many_at_once
  if is_native; then
    check "unloading frees the counters" enters loaded_step=300 run ./host cycles_leak_nothing
  fi

  "$CC" -O2 -fPIC -pthread -c "$SRC/host.c" -o plain.o
  echo 'void __gcov_dump (void) {} void __gcov_reset (void) {}' >stubs.c
  "$CC" -pthread plain.o stubs.c -L. -llinked -ldl -Wl,-rpath,"$PWD" -o host
  check "an uninstrumented host forks" enters "linked_step=5 loaded_step=5" run ./host fork_in_host
  check "an uninstrumented host's libraries call each other at exit" \
    enters linked_step=7 run ./host called_from_destructors
  check "an uninstrumented host loads and unloads" cycles
}
in_each_mode checks
