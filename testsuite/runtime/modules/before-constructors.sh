# shellcheck shell=bash
# Code that runs before its module's constructors is counted.
. "$TEST_LIB/scenario.sh"

echo 'void called_by_library (void);
__attribute__ ((constructor)) static void load (void) { called_by_library (); }' >early-library.c
library=$PWD/early-library.c

checks () {
  cc -O2 --coverage -fPIC -shared "$library" -o libearly.so
  cc -O2 --coverage -pthread "$SRC/early.c" -Wl,--no-as-needed -L. -learly -Wl,-rpath,"$PWD" -o app
  check "a library's constructor calls the program" enters "step=31 load=1" run ./app
}
in_each_mode checks
