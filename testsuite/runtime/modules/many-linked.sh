# shellcheck shell=bash
# Libraries that are loaded at the start share mappings of the side file, and no counts.
. "$TEST_LIB/scenario.sh"

cat >main.c <<'END'
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
extern void (*steps[]) (void);
static void work (int times)
{
  for (int i = 0; steps[i]; i++)
    for (int left = times * (i + 1); left > 0; left--)
      steps[i] ();
}
int main (int argc, char **argv)
{
  work (1);
  if (fork ())
    wait (0);
  work (10);
  execl ("/missing", "", NULL);
  work (100);
  return argc > 1 && argv[1] ? raise (SIGKILL) : 0;
}
END
main=$PWD/main.c

checks () {
  local number names=() counts=
  for number in {1..10}; do
    echo "void step$number (void) {}" >"step$number.c"
    cc -O2 --coverage -fPIC -shared "step$number.c" -o "libstep$number.so"
    names+=("step$number")
    counts+=" step$number=$((221 * number))"
  done
  echo "void $(printf '%s (void), ' "${names[@]}")(*steps[]) (void) = {" \
    "$(printf '%s, ' "${names[@]}")0 };" >steps.c
  cc --coverage "$main" steps.c ./libstep{1..10}.so -o app
  check "both processes exit" enters "$counts" run ./app
  check "both are killed" enters "$counts" exits_with 137 run ./app kill
}
in_each_mode checks
