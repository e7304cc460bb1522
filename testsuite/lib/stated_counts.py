"""Check gcov's counts, summed over every .gcno under the current directory, against stated ones.

A source line states its count in a comment: "count: 4 * 1000", or "count: 99..100" for a line that
was cut short.  No count may be negative.
"""
import argparse
import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from glob import glob


def evaluate(sum_of_products: str) -> int:
    return sum(math.prod(map(int, term.split("*"))) for term in sum_of_products.split("+"))


def allows(statement: str, count: int | None) -> bool:
    bounds = statement.split("..")
    return count is not None and evaluate(bounds[0]) <= count <= evaluate(bounds[-1])


def run_gcov() -> tuple[Counter[str], Counter[str], set[str]]:
    """Counts by FILE:LINE, counts by function name, and the source files."""
    lines: Counter[str] = Counter()
    functions: Counter[str] = Counter()
    sources = set()
    # An LTO link leaves notes of its own, which describe nothing.
    notes = [name for name in glob("**/*.gcno", recursive=True)
             if not re.search(r"\.(ltrans\d*|wpa)\b", name)]
    for name in notes:
        report = subprocess.run([os.environ["GCOV"], "--json-format", "--stdout", name],
                                stdout=subprocess.PIPE, check=True)
        unit = json.loads(report.stdout)
        for source in unit["files"]:
            sources.add(os.path.join(unit["current_working_directory"], source["file"]))
            for line in source["lines"]:
                lines[f"{os.path.basename(source['file'])}:{line['line_number']}"] += line["count"]
            for function in source["functions"]:
                functions[function["demangled_name"].split("(")[0]] += function["execution_count"]
    return lines, functions, sources


def counts_in_comments(sources: set[str], tag: str) -> dict[str, str]:
    comment = re.compile(rf"(?:/\*|//|,) {tag}: (\d+(?:(?: [*+] |\.\.)\d+)*)")
    stated = {}
    for path in filter(os.path.isfile, sources):
        with open(path, encoding="utf-8", errors="replace") as file:
            for number, text in enumerate(file, 1):
                if match := comment.search(text):
                    stated[f"{os.path.basename(path)}:{number}"] = match[1]
    return stated


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tag", default="count", help="the word that starts a comment")
    parser.add_argument("--functions", action="store_true",
                        help="places are function names, and comments are not read")
    parser.add_argument("counts", nargs="*", metavar="PLACE=COUNT")
    arguments = parser.parse_args()

    lines, functions, sources = run_gcov()
    got = functions if arguments.functions else lines
    want = {} if arguments.functions else counts_in_comments(sources, arguments.tag)
    for text in arguments.counts:
        place, _, count = text.rpartition("=")
        want[place] = count

    problems = [] if want else ["no count is stated"]
    problems += [f"{place} is {got.get(place, 'absent')}, want {count}"
                 for place, count in want.items() if not allows(count, got.get(place))]
    problems += [f"{place} is negative" for place, count in lines.items()
                 if not 0 <= count < 1 << 63]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
