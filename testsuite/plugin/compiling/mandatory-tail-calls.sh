# shellcheck shell=bash
# A call that must be a tail call can still replace or copy the process, and the code before it is
# counted.  libgcov shows much of that code as never run.
. "$TEST_LIB/scenario.sh"

require "GCC 15" gcc_at_least 15
cat >main.c <<'END'
#include <sys/wait.h>
#include <unistd.h>
[[gnu::noipa]] int start (const char *path, char *const *words)
{ [[gnu::musttail]] return execv (path, words); }
[[gnu::noipa]] pid_t copy (void) { [[gnu::musttail]] return fork (); }
[[gnu::noipa]] void step (void) {}
int main (void)
{
  step ();
  if (copy ()) wait (0);
  start ("/absent", (char *[]){ "absent", 0 });
  step ();
  start ("/bin/true", (char *[]){ "true", 0 });
}
END
cc -O2 --coverage main.c -o app
check "fork, a failed exec and an exec" enters "copy=1 start=4 step=3" run ./app

train () {
  cc --coverage -fchecking=2 "$@" "$SRC/tail-calls.c" -o app
  run ./app
}
for flags in -O0 -O2 "-O2 -flto" "-O1 -fexceptions -fcondition-coverage"; do
  # shellcheck disable=SC2086
  check_counts "lines at $flags" train $flags
done

# GCC rejects libgcov's profile of this file.
optimises () {
  cc -O2 -fprofile-generate -c "$SRC/tail-calls.c" 2>notes
  equal "$(grep -c 'note: .*musttail.*-fprofile-partial-training' notes)" 1
  cc -fprofile-generate tail-calls.o -o app
  run ./app
  convert
  "$CC" -O2 -fprofile-use -fprofile-partial-training -c "$SRC/tail-calls.c"
}
check "one note, and a profile that GCC accepts" in_directory optimised optimises
