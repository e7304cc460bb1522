# shellcheck shell=bash
# A call that must be a tail call can still replace or copy the process.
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
check "fork, a failed exec and an exec" enters "start=4 step=3" run ./app
