# shellcheck shell=bash
# Which files and lines a report takes in, and what it says when some are missing or stale.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
trained () { build_shop; test_shop >/dev/null; "$@"; }

patterns () {
  equal "$(files --include '*.c')" "src/main.c src/prices.c"
  equal "$(files --include src --exclude 'prices.*')" "src/main.c"
  equal "$(files --exclude "$PWD/src/m*")" "src/prices.c src/prices.h"
  equal "$(in_directory elsewhere files --include ../src/main.c ..)" "main.c"
  equal "$(files --exclude tests 2>warnings)" "src/main.c src/prices.c src/prices.h"
  contains warnings "no source file matches 'tests'"
}
check "patterns start from here or the root, never from a directory above" in_directory tests/shop trained patterns

system_headers () {
  printf '#include <byteswap.h>\nint main (int count, char **) { return bswap_32 (count) == 0; }\n' >app.cc
  cxx --coverage app.cc -o app
  run ./app
  equal "$(files)" app.cc
  contains <(files --system-headers) '/bits/byteswap\.h'
}
check "system headers are left out unless asked for" in_directory system system_headers

cat >marked.cc <<'END'
struct guard { ~guard (); };
void risky (int x) { if (x > 9) throw x; } // LCOV_EXCL_LINE
int debug (int x) // GCOVR_EXCL_FUNCTION
{
  return x ? 1 : 2;
}
/* GCOVR_EXCL_START */
guard::~guard () {}
int main (int count, char **) { /* GCOVR_EXCL_STOP, café */
  guard kept;
  if (count > 1) // LCOV_EXCL_BR_LINE
    count++;
  if (count > 2) risky (1); // LCOV_EXCL_EXCEPTION_BR_LINE
  // LCOV_EXCL_BR_START
  if (count > 3) count++;
  // LCOV_EXCL_BR_STOP
  return count > 4 ? debug (count) : 0; // GCOV_EXCL_LINE
}
END
# markers FILTER [FLAG]...
markers () {
  eval "$1" <../marked.cc >app.cc
  cxx --coverage "${@:2}" app.cc -o app
  run ./app
  equal "$(query '[(l["line"], len(l.get("branches", []))) for l in r["files"][0]["lines"] if l["line"] != 18]' report)" \
    "[(9, 0), (11, 0), (12, 0), (13, 3), (15, 0)]"
  equal "$(query '[f["function"] for f in r["files"][0]["functions"]]' report)" "['main']"
}
check "exclusion markers" in_directory lf markers cat
check "the same with CRLF and a byte order mark" in_directory crlf markers "sed -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/'"
check "the same with lone carriage returns" in_directory cr markers "tr '\n' '\r'"
check "the same in Latin-1" in_directory latin markers "iconv -f UTF-8 -t LATIN1"

unended () {
  printf 'int f (void) { return 0; }\n/* LCOV_EXCL_START */\nint main (void) { return f (); }\n' >app.c
  cc --coverage app.c -o app
  run ./app
  equal "$(totals 2>warnings)" "1/1 0/0 1/1"
  contains warnings 'app.c: the region that line 2 starts .* LCOV_EXCL_STOP'
}
check "a region without an end is named" in_directory unended unended

bad_notes () {
  local whole
  whole=$(totals)
  mv prices.gcno kept
  refused 1 '/prices\.gcno: is missing' report
  contains errors "compile with --coverage"
  equal "$(files --skip-unusable 2>warnings)" "src/main.c src/prices.h"
  contains warnings 'prices\.gcno: is missing; leaving it out'
  head -c "$(($(stat -c %s kept) - 5))" kept >prices.gcno
  refused 1 'prices\.gcno: is cut short' report
  cp src/main.c prices.gcno
  refused 1 'prices\.gcno: is not a \.gcno file' report
  cp main.gcno prices.gcno
  refused 1 'prices\.gcno: is from another compilation' report
  mv kept prices.gcno
  equal "$(totals)" "$whole"
}
check "a missing, damaged or foreign .gcno file stops the report" in_directory notes trained bad_notes

rebuilt () {
  sed -i 's/percent = 5/percent = 6/' src/prices.c
  tool report >/dev/null 2>warnings
  contains warnings 'prices\.c: is newer than its \.gcno file'
  build_shop
  refused 1 'prices\.gcno: is from another compilation' report
  equal "$(totals --skip-unusable --include prices.c 2>warnings | sed 's|/[0-9]*||g')" "0 0 0"
  contains warnings 'counting it as never run'
  run ./shop fig 1 || true
  tool report -q -o report.json
  convert
  "$PYTHON" -S "$SRC/same_as_gcov.py" report.json .
}
check "after an edit, the report has what a conversion has" in_directory rebuilt trained rebuilt

moved () {
  local whole old=$PWD
  whole=$(totals)
  mv "$old" "$old-moved"
  cd "$old-moved"
  refused 1 "'--prefix-map OLD=NEW'" report
  equal "$(totals --prefix-map "$old=$PWD" 2>warnings)" "$whole"
  equal "$(cat warnings)" ""
  rm src/main.c
  equal "$(totals --prefix-map "$old=$PWD" 2>warnings)" "$whole"
  contains warnings 'main\.c: cannot read: .* markers are ignored'
}
check "a tree that has moved is found with --prefix-map, and a missing source is named" in_directory moving trained moved

never_run () {
  echo 'int main (void) { return 0; }' >tool.c
  cc --coverage tool.c -o tool
  lacks <(files) 'tool\.c'
  equal "$(totals --include tool.c . tool)" "0/1 0/0 0/1"
  equal "$(totals --never-run .)" "$(totals . tool)"
}
check "a program that never ran comes in by its binary or its .gcno files" in_directory idle trained never_run
