"""Measure compactprof beside libgcov and clang.  See doc/performance.md."""

import argparse
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from workloads.process import JOBS, Failure
from workloads.variants import PROFILERS

from . import figures, machine, report, tables, targets
from .results import Results
from .rows import Row, building, processes, reports, steady, threads, tool
from .timing import Choice

ROWS = {
    "steady": steady.STEADY,
    "short": processes.SHORT,
    "threads": threads.THREADS,
    "forks": processes.FORKING,
    "libraries": processes.MANY_LIBRARIES,
    "memory": threads.MEMORY,
    "size": building.SIZE,
    "atomic": steady.ATOMIC,
    "lto": steady.LTO,
    "shared": steady.SHARED,
    "coverage": steady.COVERAGE,
    "browser": processes.BROWSER,
    "build": building.BUILD,
    "use": steady.USE,
    "convert": tool.CONVERT,
    "merge": tool.MERGE,
    "commands": tool.COMMANDS,
    "reports": reports.REPORTS,
    "labels": reports.LABELS,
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
    add("-n", "--rounds", type=int, default=11, help="timed rounds (default: 11)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--callgrind", action="store_true", help="compare instructions, not time")
    add("--save", action="store_true", help="keep the samples and update the manual")
    add("--report", action="store_true", help="only update the manual from kept samples")
    add("--prepare", action="store_true", help="only build what the rows need")
    add("--prepare-peers", action="store_true", help="the same, but nothing with the plugin")
    arguments = parser.parse_args()
    for name in {*arguments.rows} - {*ROWS} | {*arguments.variants} - {*variants}:
        parser.error(f"unknown row or variant '{name}'; see --help")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.save and (arguments.workloads or arguments.variants):
        parser.error("--save takes whole rows; drop --workloads and --variants")
    return arguments


def prepare(rows: Iterable[Row], choice: Choice, with_plugin: bool = True) -> None:
    builds = [b for row in rows for b in row.builds(choice) if with_plugin or not b[0].uses_plugin]
    # Each build is parallel too; several at once keep the CPUs busy through large units and links.
    with ThreadPoolExecutor(JOBS) as pool:
        for started in [pool.submit(make, variant) for variant, make in builds]:
            started.result()


def measure(name: str, choice: Choice) -> tuple[Results, bool]:
    """Run a row and print its tables.  Also tell whether the machine was otherwise idle."""
    results, load, start = Results(), machine.Load(), time.monotonic()
    for line in ROWS[name].measure(choice):
        results.add(*line)
    seconds, others = time.monotonic() - start, load.average()
    for table, worked_out in figures.work_out(results).items():
        title = figures.KINDS[table].title
        if choice.callgrind:
            title = title.replace("CPU time", "instructions")
            title = title.replace("CPU milliseconds", "Instructions")
        print(f"{title}\n\n{tables.render(worked_out)}")
    print(f"{name} took {seconds:.0f} s; others used {max(others, 0):.2f} CPUs\n", flush=True)
    return results, others <= machine.IDLE_LOAD


def save(measured: Results) -> None:
    saved = Results.load(report.SAVED)
    # One page describes one machine.
    kept = saved.tables if saved.machine == machine.describe() else {}
    Results(machine.describe(), kept | measured.tables).save(report.SAVED)
    report.write_manual(Results.load(report.SAVED))


def main() -> None:
    arguments = parse_arguments()
    if arguments.report:
        report.write_manual(Results.load(report.SAVED))
        return
    choice = Choice(arguments.workloads, arguments.variants, arguments.rounds, arguments.callgrind)
    names = arguments.rows or list(ROWS)
    prepare([ROWS[name] for name in names], choice, with_plugin=not arguments.prepare_peers)
    if arguments.prepare or arguments.prepare_peers:
        return
    if arguments.save and machine.Load().average() > machine.IDLE_LOAD:
        raise Failure("--save needs an idle machine, and other programs are running")

    measured, disturbed = Results(), []
    for name in names:
        results, idle = measure(name, choice)
        measured.tables |= results.tables
        if not idle:
            disturbed.append(name)
        elif arguments.save:
            save(results)
    if not measured.tables:
        raise Failure("those rows have no such workload or variant")
    print(targets.render(figures.work_out(measured), only_measured_tables=True), end="")
    if disturbed and arguments.save:
        raise Failure(f"not saved, since other programs were running: {' '.join(disturbed)}")


try:
    main()
except Failure as failure:
    sys.exit(f"bench: {failure}")
