"""Usage: same_as_gcov.py REPORT.json DIRECTORY

Checks every count in a report against gcov's for the .gcno and .gcda files below DIRECTORY.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

Key = tuple[object, ...]


class Counts:
    """What several units or instances have of one thing is summed, as lcov does."""

    def __init__(self) -> None:
        self.sums: Counter[Key] = Counter()
        self.gaps: dict[Key, dict[tuple[int, int], set[int]]] = {}

    def add(self, key: Key, count: int) -> None:
        self.sums[key] += max(count, 0)

    def add_line(self, file: str, number: int, line: dict[str, Any]) -> None:
        self.add((file, number), line["count"])
        for position, branch in enumerate(line.get("branches", [])):
            self.add((file, number, "branch", position), branch["count"])
        for position, decision in enumerate(line.get("conditions", [])):
            for outcome in "true", "false":
                never = decision.get(f"never_{outcome}", decision.get(f"not_covered_{outcome}"))
                gaps = self.gaps.setdefault((file, number, outcome), {})
                key = position, decision.get("terms") or decision["count"] // 2
                gaps[key] = gaps.get(key, set(never)) & set(never)

    def all(self) -> dict[Key, object]:
        in_order = {line: [gaps[key] for key in sorted(gaps)] for line, gaps in self.gaps.items()}
        return {**self.sums, **in_order}


def from_gcov(directory: Path) -> Counts:
    counts = Counts()
    has_conditions = int(os.environ["GCC_MAJOR"]) >= 14
    command = [os.environ["GCOV"], "-tjbg" if has_conditions else "-tjb"]
    for notes in sorted(directory.rglob("*.gcno")):
        unit = json.loads(subprocess.run([*command, notes], capture_output=True, check=True).stdout)
        for source in unit["files"]:
            file = os.path.normpath(os.path.join(unit["current_working_directory"], source["file"]))
            for function in source["functions"]:
                counts.add((file, function["name"]), function["execution_count"])
            for line in source["lines"]:
                counts.add_line(file, line["line_number"], line)
    return counts


def from_report(path: Path) -> Counts:
    counts = Counts()
    report = json.loads(path.read_bytes())
    for source in report["files"]:
        file = os.path.join(report["root"], source["file"])
        for function in source["functions"]:
            counts.add((file, function["symbol"]), function["count"])
        for line in source["lines"]:
            counts.add_line(file, line["line"], line)
    return counts


def main() -> int:
    got, want = from_report(Path(sys.argv[1])).all(), from_gcov(Path(sys.argv[2])).all()
    wrong = sorted(
        (key for key in got.keys() | want.keys() if got.get(key) != want.get(key)), key=str
    )
    for key in wrong[:20]:
        print(f"{key}: got {got.get(key)}, gcov has {want.get(key)}", file=sys.stderr)
    print(f"{len(wrong)} of {len(want)} counts differ", file=sys.stderr)
    return 1 if wrong or not want else 0


sys.exit(main())
