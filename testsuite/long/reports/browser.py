"""The HTML report, opened from disk in Chromium."""

import shutil
from pathlib import Path

from workloads.cache import scratch
from workloads.process import Command, run
from workloads.variants import COMPACTPROF, GCC, TOOL

from .webdriver import ENTER, chromium

SHOP = Path(__file__).resolve().parents[2] / "tool/report/shop"
NAMES = "tbody td:first-child"
MARKUP = "<img src=x onerror=alert(1)> &amp; <!-- \"'"


def _page(directory: Path, sources: list[Path], runs: dict[str, list[str]]) -> Path:
    run(directory, GCC, *COMPACTPROF.flags, "-ftest-coverage", *sources, "-o", "app")
    for label, arguments in runs.items():
        Command(["./app", *arguments], directory, {"COMPACTPROF_LABEL": label}).run()
    run(directory, TOOL, "report", "-o", "report.html")
    return directory / "report.html"


def keyboard() -> str:
    with scratch() as directory, chromium(directory) as browser:
        shutil.copytree(SHOP, directory / "src")
        runs = {"apples": ["apple", "20"], "pears": ["pear", "1"], "plums": ["plum", "3"]}
        browser.open(_page(directory, sorted(directory.glob("src/*.c")), runs))
        browser.expect_texts(NAMES, ["src/", "main.c", "prices.c", "prices.h"])
        browser.tab_to("Lines")
        browser.press(ENTER + ENTER)
        browser.expect_texts(NAMES, ["src/", "prices.c", "prices.h", "main.c"])
        browser.expect_texts("[aria-sort=descending]", ["Lines"])
        browser.tab_to("src/")
        browser.press(ENTER)
        browser.expect_texts(NAMES, ["src/"])
        browser.tab_to("Find a file")
        browser.press("ES.C")
        browser.expect_texts(NAMES, ["src/", "prices.c"])
        browser.tab_to("prices.c")
        browser.press(ENTER)
        browser.expect_texts("h1:focus", ["src/prices.c"])

        browser.press("nnnp")
        browser.expect_texts(".current > *", ["14", "✗", "0", "", "", "  return -1;"])
        browser.press("n")
        browser.expect_texts(".current > *", ["26", "◐", "3", "2/3", "3", "  switch (fruit)"])
        browser.tab_to("2 of 3 branches taken")
        browser.press(ENTER)
        taken = ["Branch 1: taken 1×", "Branch 2: never taken", "Branch 3: taken 2×"]
        browser.expect_texts(".details li", taken)
        browser.press(ENTER)
        browser.tab_to("1 test")
        browser.press(ENTER)
        browser.expect_texts(".details li", ["pears"])
        browser.ask("POST", "/back", {})
        browser.expect_texts(NAMES, ["src/", "prices.c"])
    return "sorting, folding, finding, gaps, branches and tests work without a mouse"


def odd_text() -> str:
    with scratch() as directory, chromium(directory) as browser:
        source = directory / f"{MARKUP} #%é+.c"
        lines = [f"/* </script>{MARKUP} é */", "", "int main (void) { return 0; }"]
        source.write_bytes("\r\n".join(lines).encode() + b"\r\n/* \xe9 */")
        browser.open(_page(directory, [source], {f"</script>{MARKUP}": []}))
        browser.tab_to(source.name)
        browser.press(ENTER)
        browser.expect_texts("h1", [source.name])
        browser.expect_texts(".chunk .code", [*lines, "/* \ufffd */"])
        browser.tab_to("1 test")
        browser.press(ENTER)
        browser.expect_texts(".details li", [f"</script>{MARKUP}"])
        browser.expect_texts("img", [])
    return "markup in a path, a label and a source stays text"


def hot_code() -> str:
    with scratch() as directory, chromium(directory) as browser:
        source = directory / "calls.c"
        source.write_text(
            "int often (int x) { return 1000 / x; }\n"
            "int seldom (int x) { return x; }\n"
            "int main (void) {\n"
            "  for (int i = 0; i < 100; i++)\n"
            "    { int (*volatile call) (int) = i % 4 ? often : seldom; call (8); }\n"
            "}\n"
        )
        browser.open(_page(directory, [source], {"": []}), "#view=hot")
        browser.expect_texts("table:first-of-type td:first-child", ["main", "often", "seldom"])
        browser.expect_texts("li", ["75.0%  often", "25.0%  seldom", "100.0%  8"])
        browser.tab_to("seldom")
        browser.press(ENTER)
        browser.expect_texts(".current .count", ["25"])
    return "hot functions, call targets and values are listed, and lead to their source"
