# shellcheck shell=bash
# Nothing that the plugin adds makes the linker take a member of an archive, and a caller that was
# built without it still reaches our counts.
. "$SRC/lib.bash"

cat >driver.c <<'END'
#include <gcov.h>
#include <signal.h>
int work (int (*) (int), int);
static int step (int x) { return x; }
int main (void)
{
  work (step, 1);
  __gcov_reset ();
  work (step, 1), work (step, 2);
  __gcov_dump ();
  work (step, 1);
  raise (SIGKILL);
}
END
cc -O2 -fprofile-generate -ftest-coverage -c main.c work.c
rm main.gcno
binutil ar rc app.a main.o work.o
"$CC" -O2 -c driver.c -o plain.o
"$CC" -O2 -fprofile-generate -c driver.c -o libgcov.o
cc -O2 -fprofile-generate -c driver.c -o ours.o
cc -O2 -flto -fprofile-generate -c driver.c -o ours-lto.o
binutil ar rc other.a work.o main.o

links () {
  cc "$linker" -fprofile-generate "$@" -o app
  enters work=2 exits_with 137 run ./app
}
from_plain_code () {
  # mold looks for libgcov's lock in the first member, even if it has taken another that has it.
  if [ "$linker" = -fuse-ld=mold ]; then links "$1" other.a; else links "$1" app.a; fi
}
with_each_linker "a plain caller" from_plain_code plain.o
with_each_linker "a caller that libgcov counts" from_plain_code libgcov.o
with_each_linker "an instrumented caller" links ours.o app.a
linker=-fuse-ld=bfd check "an instrumented caller, with LTO" links -flto ours-lto.o app.a

cc -O2 -fPIC -fvisibility=protected -shared --coverage work.c -o libwork.so
rm work.gcno
with_each_linker "a plain caller, and a shared library" links plain.o ./libwork.so
