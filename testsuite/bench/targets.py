"""The project's speed targets, each judged from the figures of one table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from workloads import variants
from workloads.generated import LARGE, SMALL

from .estimate import Estimate, geometric_mean, largest
from .figures import HELD_OUT_MEAN, MEAN, TUNED_MEAN, Line, Table
from .rows import reports
from .rows.tool import PROFILES, TREES
from .tables import cell, markdown

LIBGCOV, CLANG = variants.LIBGCOV.name, variants.CLANG_PGO.name
OURS, IN_MEMORY = variants.COMPACTPROF.name, variants.COMPACTPROF_IN_MEMORY.name

# Raises KeyError or ValueError if the table lacks what it needs.
Formula = Callable[[Table], Estimate]


@dataclass(frozen=True)
class Target:
    measure: str
    table: str
    formula: Formula
    limit: float | Fraction


def _at(case: str, column: str = OURS) -> Formula:
    return lambda table: table[case][column]


def _over(peer: str, case: str, ours: str = OURS) -> Formula:
    return lambda table: table[case][ours] / table[case][peer]


def _overhead_over_clang(case: str = MEAN, ours: str = OURS) -> Formula:
    return lambda table: table[case][ours].overhead() / table[case][CLANG].overhead()


def _shares(table: Table, peer: str, ours: str = OURS) -> list[Estimate]:
    return [line[ours] / line[peer] for line in table.values() if peer in line]


def _worst_over(peer: str, ours: str = OURS) -> Formula:
    return lambda table: largest(_shares(table, peer, ours))


def _programs(table: Table) -> list[Line]:
    return [line for case, line in table.items() if case not in (MEAN, TUNED_MEAN, HELD_OUT_MEAN)]


def _furthest_above_clang(table: Table) -> Estimate:
    return largest(line[OURS] - line[CLANG] for line in _programs(table))


def _without_clangs_worst(table: Table) -> Estimate:
    """One program on which clang does very badly could carry the whole mean."""
    rest = sorted(_programs(table), key=lambda line: line[CLANG].value)[:-1]
    ours, clang = (geometric_mean(line[column] for line in rest) for column in (OURS, CLANG))
    return ours.overhead() / clang.overhead()


def _memory_added(case: str, table: Table) -> Estimate:
    return table[case][OURS] - table[case][variants.PLAIN.name]


def _conversion_growth(table: Table) -> Estimate:
    labelled = "{} runs of nm, each with its own label".format
    return largest(
        table[large][column] / table[small][column]
        for small, large in ((SMALL, LARGE), (labelled("1,000"), labelled("10,000")))
        for column in ("ms", "MB")
    )


def _counting() -> Iterator[Target]:
    no_fibers = _overhead_over_clang(ours=variants.COMPACTPROF_NO_FIBERS.name)
    atomic = _over(variants.LIBGCOV_ATOMIC.name, MEAN, variants.COMPACTPROF_ATOMIC.name)
    zstd = _overhead_over_clang("zstd-threads")
    memory = partial(_memory_added, "500 threads at once")
    yield Target("Steady-state overhead / clang's", "steady", _overhead_over_clang(), 0.9)
    yield Target("The same, without clang's worst program", "steady", _without_clangs_worst, 0.9)
    yield Target("The same, held-out programs", "steady", _overhead_over_clang(HELD_OUT_MEAN), 0.9)
    yield Target("Overhead with `fibers=no` / clang's", "steady", no_fibers, 0.7)
    yield Target("Overhead with `-flto` / clang's", "lto", _overhead_over_clang(), 0.5)
    yield Target("Overhead in shared libraries / clang's", "shared", _overhead_over_clang(), 0.6)
    yield Target("Worst program: ratio less clang's", "steady", _furthest_above_clang, 0.12)
    yield Target("`-O3` numeric loops / plain", "steady", _at("numeric"), 1.05)
    yield Target("16 threads on one function / plain", "threads", _at("contention"), 1.1)
    yield Target("Overhead of threaded zstd / clang's", "threads", zstd, 0.5)
    yield Target("10,000 threads / plain", "threads", _at("spawn"), 1.5)
    yield Target("Run time with `update=atomic` / libgcov's atomic", "atomic", atomic, 0.5)
    yield Target("Megabytes added with 500 threads", "memory", memory, 100)


def _building() -> Iterator[Target]:
    yield Target(
        "Machine code / libgcov's, geometric mean",
        "size",
        lambda table: geometric_mean(_shares(table, LIBGCOV)),
        1.15,
    )
    yield Target("Machine code / libgcov's, objdump", "size", _over(LIBGCOV, "objdump"), 1.15)
    for case in "binutils", "googletest":
        yield Target(f"Compile time / libgcov's, {case}", "build", _at(case), 0.8)
    yield Target("Run time after `-fprofile-use` / libgcov's", "use", _over(LIBGCOV, MEAN), 1.02)


def _processes() -> Iterator[Target]:
    again = "The same with `COMPACTPROF_CONTINUOUS=0`"
    for measure, table, peer, by_default, in_memory in (
        ("Time added to the worst short process / libgcov's", "short", LIBGCOV, 20, 35),
        ("Time added to the worst short process / clang's", "short", CLANG, 4, 6),
        ("Time added with 12,000 units / libgcov's", "browser", LIBGCOV, 30, 60),
        ("Time added with 100 libraries / libgcov's", "libraries", LIBGCOV, 2, 3),
    ):
        yield Target(measure, table, _worst_over(peer), Fraction(1, by_default))
        yield Target(again, table, _worst_over(peer, IN_MEMORY), Fraction(1, in_memory))
    for ending in "exit", "exec":
        yield Target(f"Forks that {ending} / plain", "forks", _at(ending), 1.5)
        yield Target(again, "forks", _at(ending, IN_MEMORY), 1.4)
    written = _over(LIBGCOV, "objdump")
    yield Target("Bytes written by objdump / libgcov's", "written", written, Fraction(1, 100))


def _tool() -> Iterator[Target]:
    slowest = _worst_over("peer ms", "ms")
    yield Target("Slowest conversion / libgcov creating the files", "convert", slowest, 1)
    yield Target("Growth of conversion with 10x the input", "convert", _conversion_growth, 10)
    yield Target("Merging profiles / llvm-profdata", "merge", _over("peer ms", PROFILES, "ms"), 0.5)
    yield Target("Merging .gcda trees / gcov-tool", "merge", _over("peer ms", TREES, "ms"), 1)


def _selection_over_gcov(query: str, table: Table) -> Estimate:
    ours = table[reports.AMONG(reports.QUERIES[query], reports.MANY)]
    return ours["ms"] / table[reports.LCOV("binutils")]["peer ms"]


def _report_growth(table: Table) -> Estimate:
    pairs = [(reports.UNITS(SMALL), reports.UNITS(LARGE))] + [
        (reports.AMONG(words, reports.FEW), reports.AMONG(words, reports.MANY))
        for words in reports.QUERIES.values()
    ]
    return largest(table[b][column] / table[a][column] for a, b in pairs for column in ("ms", "MB"))


def _reports() -> Iterator[Target]:
    for name in reports.PROJECTS:
        lcov, html = _over("peer ms", reports.LCOV(name), "ms"), reports.HTML(name)
        time, size = _over("peer ms", html, "ms"), _over("peer MB written", html, "MB written")
        yield Target(f"lcov output for {name} / one gcov pass", "reports", lcov, 0.2)
        yield Target(f"HTML for {name} / genhtml", "reports", time, 0.1)
        yield Target("Its size / genhtml's", "reports", size, 0.2)
    for query in "line", "diff":
        selection = partial(_selection_over_gcov, query)
        yield Target(f"`tests --{query}`, 10,000 labels / one gcov pass", "reports", selection, 0.5)
    memory = _at(reports.AMONG(reports.QUERIES["show"], reports.MANY), "MB")
    yield Target("Megabytes for `show --function`, 10,000 labels", "reports", memory, 200)
    yield Target("Growth of reports with 10x the input", "reports", _report_growth, 10)
    relabel = _over(LIBGCOV, reports.RELABEL)
    yield Target("A change of label / libgcov's dump and reset", "labels", relabel, 0.01)


TARGETS = (*_counting(), *_building(), *_processes(), *_tool(), *_reports())


def verdict(figure: Estimate, limit: float | Fraction) -> str:
    low, high = figure.interval() or (figure.value, figure.value)
    return "yes" if high <= limit else "**no**" if low > limit else "within noise"


def _row(target: Target, tables: Mapping[str, Table]) -> list[str]:
    limit = str(target.limit)
    if isinstance(target.limit, Fraction):
        limit += f" = {float(target.limit):.3f}"
    try:
        figure = target.formula(tables[target.table])
    except (KeyError, ValueError):
        return [target.measure, "", limit, "**missing**"]
    return [target.measure, cell(figure), limit, verdict(figure, target.limit)]


def render(tables: Mapping[str, Table], only_measured_tables: bool = False) -> str:
    shown = [t for t in TARGETS if t.table in tables or not only_measured_tables]
    return markdown([["Measure", "Measured", "At most", "Met"], *(_row(t, tables) for t in shown)])
