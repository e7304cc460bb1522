# shellcheck shell=bash
# show, order, overlap and subtract on two programs that share a static and a shared library.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
mkdir -p source/of/the/library
library=source/of/the/library/shared.c
printf '\nint\nshared_step_with_a_name_that_goes_on_and_on_and_on (int x) { return x; }\n' >$library
cat >work.c <<'END'
volatile int sink;
int shared_step_with_a_name_that_goes_on_and_on_and_on (int);
__attribute__ ((noinline)) int never (int x) { return sink * x + 1; }
__attribute__ ((noinline)) static int hot (int x, int n) { int sum = 0; while (n--) sum += sink * x; return sum; }
__attribute__ ((noinline)) static int cloned (int x, int n) { int sum = 0; while (n--) sum ^= sink + x; return sum; }
__attribute__ ((noinline)) int odd (int x) __asm__ ("odd\377");
int odd (int x) { return sink + x; }
int work (int count) {
  int sum = 0;
  for (int i = 0; i < 1000 * count; i++) sum += cloned (i, 5) + hot (i, 7);
  if (count > 9) sum += never (count);
  return shared_step_with_a_name_that_goes_on_and_on_and_on (odd (sum)) == -1;
}
END
echo 'int work (int); int main (int count, char **words) { return work (count - 1); }' >main.c
cc -O2 -fprofile-generate -fPIC -shared $library -o libshared.so
cc -O2 -fprofile-generate -c work.c
"$CC" -c main.c
for name in first second; do cc -fprofile-generate main.o work.o -L. -lshared -Wl,-rpath,"$PWD" -o $name; done
COMPACTPROF_LABEL=idle run ./first
for label in busy-{1..12}; do COMPACTPROF_LABEL=$label run ./second more; done

modules () {
  equal "$(query '[(m["module"].split("/")[-1], m["runs"]) for m in r["modules"]]' show)" \
    "[('first', 1), ('libshared.so', 13), ('second', 12)]"
  equal "$(query 'r["runs"], r["trained"], r["functions"]' show --module first)" "(1, 2, 5)"
  refused 1 "no module that ran matches 'third'" show --module third
}
check "programs with the same units keep their own runs" modules

places () {
  tool show >table
  contains table "^ +13 .* shared_step[a-z_]+ +$library:3\$"
  equal "$(query '[(f["function"][:6], f["line"]) for f in r["hottest_functions"]], r["functions"]' show --file library/shared.c)" \
    "([('shared', 3)], 1)"
  equal "$(query '{f["file"] for f in r["functions"]}' overlap --file 'w*.c' -l idle -L 'busy*' . .)" "{'$PWD/work.c'}"
  refused 1 "file that matches 'absent'" show --file absent
}
check "functions have short places, and can be chosen by file" places

fits () {
  local command
  for command in show "show -f *" "overlap -l idle -L busy* . ." "subtract -l busy* -L idle . ."; do
    read -r -a words <<<"$command"
    COLUMNS=76 tool "${words[@]}" >table
    equal "$(iconv -f UTF-8 -t UTF-8 -c table | awk 'length > 76')" ""
  done
  COLUMNS=60 tool show >table
  contains table 'shared_st[a-z_]*\.\.\. +\.\.\..*/shared\.c:3$'
}
check "tables fit the terminal, and keep the end of a path" fits

limits () {
  tool show --top 2 >table
  contains table "and 11 more; '--top 0' lists all"
  equal "$(query '{len(v) for v in r.values() if isinstance(v, list) and v}' show --top 2)" "{2}"
  equal "$(query 'len(r["labels"])' show)" 13
  equal "$(query 'len(r["functions"][0]["labels"]), r["functions"][0]["labels_left_out"]' show -f work --top 3)" "(3, 10)"
}
check "--top limits every table" limits

heat () {
  equal "$(query '[f["function"] for f in r["functions"]], r["functions_left_out"]' subtract --top 2 -l 'busy*' -L idle . .)" \
    "(['hot', 'cloned'], 1)"
}
check "subtract lists the hottest first" heat

by_module () {
  equal "$(tool order --module second | cut -c 1-6 | xargs)" $'work cloned hot odd\377'
  equal "$(tool order -l busy-1 2>notes | cut -c 1-6 | xargs)" $'work cloned hot odd\377 shared'
  contains notes "'--module'"
}
check "order takes one module at a time, and any bytes in a name" by_module

# clones LINKER FORMAT OPTION
clones () {
  tool order --module second -f "$2" -o order
  "$CC" -fuse-ld="$1" "$3order" main.o optimised.o -L. -lshared -o ordered
  equal "$(nm -n ordered | LC_ALL=C grep -a -oE ' (work$|(hot|cloned)\.[a-z]+|odd)' | sed 's/\..*/.clone/' | xargs)" \
    "work cloned.clone hot.clone odd"
}
"$CC" -O3 -ffunction-sections -c work.c -o optimised.o
for way in "gold gold -Wl,--section-ordering-file=" "bfd script -Wl,-T," "lld script -Wl,-T,"; do
  read -r -a words <<<"$way"
  if is_native && can_link -fuse-ld="${words[0]}"; then
    check "${words[0]} places GCC's clones" clones "${words[@]}"
  else
    unsupported "needs ${words[0]}"
  fi
done
