"""Measure compactprof beside libgcov and clang.  See doc/performance.md."""

import argparse
import sys
from collections.abc import Callable

from . import report, tables, targets
from .figures import Results
from workloads.process import Failure
from .rows import Lines, building, processes, steady, threads, tool
from .timing import Choice
from workloads.variants import PROFILERS

ROWS: dict[str, Callable[[Choice], Lines]] = {
    "steady": steady.steady,
    "lto": steady.lto,
    "shared": steady.shared,
    "short": processes.short,
    "browser": processes.browser,
    "threads": threads.threads,
    "memory": threads.memory,
    "build": building.build,
    "use": building.use,
    "convert": tool.convert,
    "merge": tool.merge,
    "commands": tool.commands,
}


def parse_arguments() -> argparse.Namespace:
    def names(text: str) -> list[str]:
        return text.split(",")

    variants = [variant.name for variant in PROFILERS]
    parser = argparse.ArgumentParser(prog="make bench BENCH=", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)")
    add("-w", "--workloads", type=names, default=[], help="only these, with commas")
    add("-v", "--variants", type=names, default=[], help=f"of {', '.join(variants)}")
    add("-n", "--rounds", type=int, default=9, help="timed rounds (default: 9)")
    add("--callgrind", action="store_true", help="ratios of instructions, not of time")
    add("--save", action="store_true", help="keep the figures and update the manual")
    add("--report", action="store_true", help="only update the manual from kept figures")
    arguments = parser.parse_args()
    for name in {*arguments.rows} - {*ROWS} | {*arguments.variants} - {*variants}:
        parser.error(f"unknown row or variant '{name}'; see --help")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.callgrind and arguments.save:
        parser.error("the manual's figures are times; drop --callgrind or --save")
    return arguments


def save(measured: Results) -> None:
    saved = Results.load(report.SAVED)
    saved.machine = report.describe_machine()
    for table, case, column, figure in measured.entries():
        saved.add(table, case, {column: figure})
    saved.save(report.SAVED)
    report.write_manual(Results.load(report.SAVED))


def main() -> None:
    arguments = parse_arguments()
    if arguments.report:
        report.write_manual(Results.load(report.SAVED))
        return
    choice = Choice(arguments.workloads, arguments.variants, arguments.rounds, arguments.callgrind)
    measured = Results({}, {})
    for row in arguments.rows or ROWS:
        shown = len(measured.tables)
        for table, case, line in ROWS[row](choice):
            if line:
                measured.add(table, case, line)
                if arguments.save:
                    save(measured)
        for name, lines in list(measured.tables.items())[shown:]:
            title = tables.TITLES[name]
            if choice.callgrind and name in tables.RATIOS:
                title = title.replace("CPU time", "instructions")
            print(f"{title}\n\n{tables.render(name, lines)}", flush=True)
    if not measured.tables:
        raise Failure("those rows have no such workload or variant")
    print(targets.render(measured), end="")


try:
    main()
except Failure as failure:
    sys.exit(f"bench: {failure}")
