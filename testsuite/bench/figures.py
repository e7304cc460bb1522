"""How each table's figures follow from its samples."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import sub, truediv
from statistics import fmean, median

from workloads.variants import LIBGCOV, PROFILERS
from workloads.workloads import WORKLOADS

from .estimate import Estimate, Statistic, geometric_mean, lower_quintile
from .results import Results, Samples

# Figures by column, and those by case.
Line = dict[str, Estimate]
Table = dict[str, Line]

MEAN, TUNED_MEAN, HELD_OUT_MEAN = "geometric mean", "mean of the tuned", "mean of the held out"
HELD_OUT = [workload.name for workload in WORKLOADS if workload.held_out]


def _against_plain(operation: Callable[[Estimate, Estimate], Estimate]) -> Callable[[Line], Line]:
    return lambda line: {
        v.name: operation(line[v.name], line[v.baseline.name]) for v in PROFILERS if v.name in line
    }


def _over_libgcov(line: Line) -> Line:
    stock = line.get(LIBGCOV.name)
    return {name: part / stock for name, part in line.items() if stock and name != LIBGCOV.name}


@dataclass(frozen=True)
class Kind:
    title: str
    compare: Callable[[Line], Line] = dict
    statistic: Statistic = lower_quintile
    # Long-running programs, whose variants share a CPU.  Each round gives a ratio of its own.
    side_by_side: bool = False


def _ratios(title: str) -> Kind:
    return Kind(title, statistic=median, side_by_side=True)


def _added(title: str) -> Kind:
    # A low quantile would hide the runs that fold the profile.
    return Kind(f"CPU milliseconds added to {title}", _against_plain(sub), fmean)


KINDS = {
    "steady": _ratios("CPU time over the plain build's"),
    "lto": _ratios("CPU time over the plain build's, with -flto"),
    "shared": _ratios("CPU time over the plain build's, as -fPIC shared libraries"),
    "atomic": _ratios("CPU time over the plain build's, with atomic updates"),
    "coverage": _ratios("CPU time over the plain build's, with -O0 and --coverage"),
    "use": _ratios("CPU time of the -fprofile-use build over the plain build's"),
    "threads": Kind("Threads: CPU time over the plain build's", _against_plain(truediv)),
    "forks": Kind("Forks: CPU time over the plain build's", _against_plain(truediv), fmean),
    "short": _added("a short process"),
    "browser": _added("a very large process"),
    "libraries": _added("a process with many libraries"),
    "written": Kind("Kilobytes written by a short process"),
    "memory": Kind("Peak resident megabytes"),
    "build": Kind("Compile time over libgcov's", _over_libgcov, sum),
    "size": Kind("Kilobytes of machine code"),
    "convert": Kind("Conversion (peer: the libgcov run that creates the same files)"),
    "merge": Kind("Merging"),
    "commands": Kind("Other commands, on 12,000 units"),
    "reports": Kind("Coverage reports and test selection"),
    "labels": Kind("Microseconds for a change of label (libgcov: a dump and a reset)"),
}


def _mean(lines: list[Line]) -> Line:
    return {column: geometric_mean(line[column] for line in lines) for column in lines[0]}


def _means(table: Table) -> Table:
    tuned = [line for case, line in table.items() if case not in HELD_OUT]
    held_out = [line for case, line in table.items() if case in HELD_OUT]
    parts = {TUNED_MEAN: _mean(tuned), HELD_OUT_MEAN: _mean(held_out)} if tuned and held_out else {}
    return parts | {MEAN: _mean(tuned + held_out)}


def _ratios_by_round(samples: Samples) -> Samples:
    return {
        v.name: list(map(truediv, samples[v.name], samples[v.baseline.name]))
        for v in PROFILERS
        if v.name in samples
    }


def _line(kind: Kind, samples: Samples, seed: str) -> Line:
    columns = _ratios_by_round(samples) if kind.side_by_side else samples
    return kind.compare({c: Estimate.of(each, kind.statistic, seed) for c, each in columns.items()})


def work_out(results: Results) -> dict[str, Table]:
    tables = {}
    for name, cases in results.tables.items():
        kind = KINDS[name]
        table = {case: _line(kind, samples, name + case) for case, samples in cases.items()}
        tables[name] = table | _means(table) if kind.side_by_side else table
    return tables
