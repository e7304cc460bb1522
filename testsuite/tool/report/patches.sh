# shellcheck shell=bash
# Patches in the forms that git, diff, mail and Windows give them.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
require git git --version
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
commit () { git add -A src; git -c user.name=Tester -c user.email=tester@example.org commit -q -m "$1"; }

git init -q .
cp -r "$SRC/shop" src
commit "Open the shop"
cp -r src old
renamed=$'src/pr\xc3\xafces "2".c'
git mv src/prices.c "$renamed"
sed -i 's/percent = 5;/percent = 6;/; s/percent = 100;/&\n      percent--;/; 1i /* Dearer.  */' "$renamed"
printf '%s' "$(sed 's/return 1;/return 3;/' src/main.c)" >src/main.c
commit $'Change prices\n\n--- a list\n+ of reasons'
build_shop
test_shop >/dev/null
git diff HEAD^ >git.patch

# takes COMMAND: its output, as a patch, has the same meaning.
takes () {
  eval "$1" >given
  equal "$(query 'sorted((l["line"], l["count"]) for f in r["files"] for l in f["lines"])' report --diff - <given)" \
    "[(23, 1), (24, 1), (34, 0)]"
  equal "$(selected --diff given)" "apple:20 fig:1"
  contains notes 'c:34: no test reaches'
}
check "git diff, with a rename and a quoted name" takes "cat git.patch"
check "without context" takes "git diff -U0 HEAD^"
check "without prefixes or quoting" takes "git -c core.quotepath=off diff --no-prefix HEAD^"
check "with other prefixes" takes "git diff --src-prefix=before/ --dst-prefix=after/ HEAD^"
check "relative to a folder" takes "git diff --relative=src HEAD^"
check "git show" takes "git show --stat -p"
check "git format-patch" takes "git format-patch -1 --stdout"
check "with CRLF" takes "sed 's/$/\r/' git.patch"
check "in UTF-16, as from PowerShell" takes "sed 's/$/\r/' git.patch | iconv -f UTF-8 -t UTF-16"
check "with trailing blanks stripped" takes "sed 's/ *$//' git.patch"
check "with stale line numbers" takes "awk -F '[-+,]' '/^@@/ { sub (/-[0-9]+/, \"-\" \$2 + 40); sub (/\+[0-9]+/, \"+\" \$4 + 40) } 1' git.patch"
check "diff -u" takes "diff -u old/main.c src/main.c || diff -u old/prices.c \"\$renamed\" || true"

text () {
  tool report --diff <(cat git.patch) >table
  contains table '2/3 +66\.7%.* all changed lines'
  contains table '"2"\.c:34: never ran$'
  refused 4 'is under 67%' report --diff git.patch --fail-under 67 -o report
  equal "$(tool report --diff /dev/null --fail-under 100)" "no changed line has code"
  equal "$(in_directory src/deeper totals --diff ../../git.patch ../..)" "2/3 0/0 2/2"
}
check "a report on a patch names the lines that never ran" text

other_files () {
  mkdir -p lib
  echo 'int helper;' >lib/main.c
  printf 'diff --git a/lib/main.c b/lib/main.c\n--- a/lib/main.c\n+++ b/lib/main.c\n@@ -1 +1 @@\n-int help;\n+int helper;\n' >given
  equal "$(totals --diff given 2>warnings)" "0/0 0/0 0/0"
  contains warnings 'lib/main\.c: is in no unit'
  equal "$(selected --diff given | wc -w)" 6
  printf -- '--- README\n+++ README\n@@ -1 +1 @@\n-a\n+b\n' >given
  equal "$(selected --diff given)" ""
  contains notes 'README: is not compiled code'
}
check "files that are in no unit are not taken for others, and are named" other_files

# rejects REGEX COMMAND
rejects () { eval "$2" >given || true; refused 1 "$1" report --diff given; contains errors 'note: '; }
check "a patch that is cut short" rejects 'given:[0-9]+: the patch ends inside a hunk' "head -n 8 git.patch"
check "a hunk with a line too few" rejects 'given:[0-9]+: the hunk does not have the lines' "sed 7d git.patch"
check "a context diff" rejects 'holds no unified diff' "diff -c old/main.c src/main.c"
check "a coloured diff" rejects 'holds no unified diff' "git diff --color HEAD^"
check "a series" rejects 'a second time' "git log -p"
check "a patch of other sources" rejects 'main\.c: is neither what the patch starts from' "sed 's/fruit < 0/fruit < 1/' git.patch"
check "a patch that is not applied" rejects 'main\.c: the patch has not been applied' "git diff -R HEAD^ -- src/main.c"
