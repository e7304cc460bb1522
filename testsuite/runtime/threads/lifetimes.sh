# shellcheck shell=bash
# Every thread's counts arrive, though the code was compiled without -pthread.
. "$TEST_LIB/scenario.sh"

variants () {
  check "$1: racing" enters step=4000000 run ./app racing
  check "$1: 2,000 short threads" enters step=6000 run ./app short_lived
  check "$1: 600 at once" enters step=1200 run ./app many_at_once
  check "$1: parked or cancelled" enters step=2000 run ./app parked_at_exit
  check "$1: in key destructors" enters in_key_destructor=20 run ./app while_ending
  check "$1: on stacks that are freed" enters step=150 run ./app on_own_stacks
}

checks () {
  cc -O2 -fprofile-generate -ftest-coverage -c "$SRC/lifetimes.c"
  "$CC" -fprofile-generate -pthread lifetimes.o -o app
  variants program

  cc -O2 -fprofile-generate -ftest-coverage -fPIC -c "$SRC/lifetimes.c"
  "$CC" -fprofile-generate -pthread -shared lifetimes.o -o libapp.so
  "$CC" -L. -lapp -Wl,-rpath,"$PWD" -o app
  variants library
}
in_each_mode checks
