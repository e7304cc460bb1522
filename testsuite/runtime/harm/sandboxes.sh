# shellcheck shell=bash
# A program that confines itself is not killed on our account, and keeps its counts.
. "$TEST_LIB/scenario.sh"

require "the kernel's own seccomp" is_native
{
  for name in f{1..299} step; do echo "void $name (void) {}"; done
  echo "void work (void) { $(printf '%s (); ' f{1..299} step) }"
} >work.c
library=$PWD/work.c

checks () {
  local variant
  cc --coverage -fPIC -shared "$library" -o libwork.so
  cc -O2 --coverage -pthread "$SRC/sandboxes.c" ./libwork.so -o app
  for variant in ends_at_once by_system_call in_child exits dumps in_threads; do
    check "$variant" enters "f1=40 step=40" ./app $variant
  done
  check aborts enters step=40 exits_with 134 ./app aborts
  if grep -qx 'Seccomp:.0' /proc/self/status; then
    check in_strict_mode enters step=40 ./app in_strict_mode
  else
    unsupported "strict mode cannot follow a filter"
  fi
}
in_each_mode checks
