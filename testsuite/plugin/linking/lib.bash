# shellcheck shell=bash
# A small program in two units, and the linkers to try on it.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

cat >work.c <<'END'
int work (int (*step) (int), int x) { return step (x) % x; }
END
cat >main.c <<'END'
int work (int (*) (int), int);
static int step (int x) { return x + 1; }
int main (void) { for (int i = 1; i <= 3; i++) work (step, i); }
END

# with_each_linker NAME COMMAND...: a check for each linker at hand, whose flag is in $linker.
with_each_linker () {
  local name
  for name in bfd gold lld mold; do
    if can_link -fuse-ld=$name; then
      linker=-fuse-ld=$name check "$1 ($name)" "${@:2}"
    else
      unsupported "$1 ($name): needs that linker"
    fi
  done
}
export linker

binutil () { "$("$CC" -print-prog-name="$1")" "${@:2}"; }
