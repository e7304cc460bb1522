# shellcheck shell=bash
# Each format has the same counts, and names stay text in all of them.
# shellcheck source=testsuite/tool/report/lib.bash
. "$SRC/lib.bash"
odd=$'a <b>&"\'\xc3\xa9 <!--'
mkdir "$odd"
cd "$odd"
build_shop
test_shop >/dev/null
COMPACTPROF_LABEL=$'</script>\n\xff' run ./shop apple 1 >/dev/null
COMPACTPROF_LABEL=apple_1 run ./shop pear 1 >/dev/null

text () {
  tool report >table
  contains table '^ +9/14 +64\.3% +5/6 +83\.3% +1/2 +50\.0% +src/main\.c$'
  contains table "^ +$(totals | sed 's/ /.*/g').* total$"
  COLUMNS=72 tool report --root / >table
  equal "$(($(wc -L <table) <= 72))" 1
  contains table ' \.\.\..*/main\.c$'
}
check "text is a table that fits the terminal" text

summary_of () { lcov --rc lcov_branch_coverage=1 --summary "$1" 2>&1 | grep -E '^ +[a-z]+\.+:'; }
# lcov_records FILE: with the counts of all sections summed.
lcov_records () {
  sed 's/^TN:.*/TN:/' "$1" >unnamed.info
  lcov -q --rc lcov_branch_coverage=1 -a unnamed.info | awk '/^SF:/ { file = $0 } /^(FN|FNDA|DA|BRDA):/ { print file, $0 }' | sort
}
like_lcov () {
  tool report -q -o ours.info
  convert
  lcov -q --rc lcov_branch_coverage=1 --gcov-tool "$GCOV" -c -d . -o theirs.info
  rm ./*.gcda
  equal "$(summary_of ours.info)" "$(summary_of theirs.info)"
  equal "$(lcov_records ours.info)" "$(lcov_records theirs.info)"
  contains <(lcov_records ours.info) 'prices\.h DA:11,'
  silent genhtml -q --branch-coverage -o ../pages ours.info
}
by_label () {
  tool report -q --by-label -o labels.info
  equal "$(lcov_records labels.info)" "$(lcov_records ours.info)"
  contains <(lcov_records labels.info) 'prices\.h DA:11,'
  equal "$(grep '^TN:' labels.info | sort -u | wc -l)" 8
  tool report -q --label plum:3 -o plum.info
  equal "$(sed -n '/^TN:plum_3$/,/^end_of_record/p' labels.info | tail -n +2 | grep -v ^TN:)" "$(grep -v ^TN: plum.info)"
  silent genhtml -q --show-details -o ../pages labels.info
  refused 2 "needs '--format lcov'" report --by-label
}
if command -v lcov >/dev/null && is_native; then
  check "lcov output has lcov's own records, and genhtml takes it" in_directory ../plain eval 'build_shop; test_shop >/dev/null; like_lcov'
  tool report -q -o ours.info
  check "a section for each label has that label's counts" by_label
else
  unsupported "needs lcov"
fi

cobertura () {
  tool report -q --root .. -o report.xml
  "$PYTHON" -S - "$odd" "$(totals)" <<'END'
import sys, xml.etree.ElementTree as tree
top = tree.parse("report.xml").getroot()
lines = top.findall(".//class/lines/line")
branches = [line.get("condition-coverage").split("(")[1][:-1].split("/") for line in lines if line.get("branch") == "true"]
summed = "%d/%d %d/%d" % (sum(line.get("hits") != "0" for line in lines), len(lines), sum(int(b[0]) for b in branches), sum(int(b[1]) for b in branches))
stated = "{lines-covered}/{lines-valid} {branches-covered}/{branches-valid}".format_map(top.attrib)
assert summed == stated and sys.argv[2].startswith(stated + " "), (summed, stated)
assert top.find(".//class").get("filename") == sys.argv[1] + "/src/main.c"
assert [(m.get("name"), float(m.get("line-rate")) > 0) for m in top.find(".//methods")] == [("apologise", False), ("main", True)]
END
}
check "Cobertura's totals are the sum of its lines" cobertura

page () {
  tool report -q -f html -o site
  "$PYTHON" -S - <<'END'
import base64, html.parser, json, zlib
class Page(html.parser.HTMLParser):
    scripts, tag = [], None
    def handle_starttag(self, tag, attributes):
        self.tag = tag
        assert not any(name == "src" or (name == "href" and value[0] != "#") for name, value in attributes)
    def handle_data(self, data):
        if self.tag == "script" and data.strip():
            self.scripts.append(data)
page = Page()
page.feed(open("site/index.html", encoding="utf-8").read())
index = json.loads(page.scripts[0])
assert len(page.scripts) == len(index["files"]) + 2
assert index["labels"][1] == "</script>\n\ufffd", index["labels"]
for file, block in zip(index["files"], page.scripts[1:]):
    assert zlib.decompress(base64.b64decode(block)).split(b"\n\n", 1)[1] == open(file["name"], "rb").read()
END
}
check "the page holds the sources as they are, and refers to no other file" page

thresholds () {
  tool report -q --include main.c --fail-under 64.2 --fail-under functions=50 -o report
  refused 4 'lines: 64\.3% \(9 of 14\) is under 64\.3%' report --include main.c --fail-under 64.3 -o failed.json
  contains failed.json '"totals"'
  refused 4 'branches: .* is under 100%' report --fail-under branches=100 -o report
  refused 4 'none to measure' report --include absent --fail-under 1 -o report
  refused 2 'from 0 to 100' report --fail-under 101
}
check "--fail-under writes the report and then fails" thresholds
