# shellcheck shell=bash
# Units left to libgcov, in the same binary or another, lose nothing and repeat nothing.
. "$TEST_LIB/scenario.sh"

. "$SRC/build.bash"

reaches_both () { enters "host_step=5 linked_step=5" exits_with "$2" run ./host "$1"; }

# mix HOST-MODE LIBRARY-MODE: both units are in the program.
mix () {
  local variant
  UPDATE=$1 cc -O2 --coverage -pthread -c "$SRC/host.c"
  UPDATE=$2 cc -O2 --coverage -DNAME=linked -c "$SRC/library.c" -o linked.o
  library loaded --coverage
  "$CC" --coverage -pthread host.o linked.o -ldl -o host
  check "$1 calls $2: dump" reaches_both dump_in_host 137
  check "$1 calls $2: dump in a library" reaches_both dump_in_library 137
  for variant in reset_in_host exec_in_host fork_in_host; do
    check "$1 calls $2: $variant" reaches_both $variant 0
  done
}
in_directory ours mix thread libgcov
in_directory theirs mix libgcov thread
in_directory modes mix thread atomic

stock_library () {
  UPDATE=libgcov cc -O2 -fPIC --coverage -DNAME=linked -shared "$SRC/library.c" -o liblinked.so
  library loaded --coverage
  host --coverage
  check "a libgcov library: dump" reaches_both dump_in_host 137
  check "a libgcov library: reset" reaches_both reset_in_host 0
  check "a libgcov library: fork" reaches_both fork_in_host 0
  check "a libgcov library: exec" reaches_both exec_in_host 0
}
in_directory library stock_library

forks_there_and_execs_here () {
  echo '#include <unistd.h>
int copy (void) { return fork (); }
void step (void) {}' >theirs.c
  echo '#include <sys/wait.h>
#include <unistd.h>
int copy (void);
void step (void);
int main (void) { step (); if (copy ()) wait (0); step (); execl ("/bin/true", "true", NULL); }' >ours.c
  "$CC" --coverage -c theirs.c
  cc --coverage "$@" ours.c theirs.o -o app
  enters "main=1 step=3" run ./app
}
check "libgcov's fork, and our exec" in_directory wrapper forks_there_and_execs_here
check "libgcov's fork, and our exec, with LTO" in_directory lto forks_there_and_execs_here -flto
