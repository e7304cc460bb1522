"""The project's speed targets, each judged from the figures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from .figures import MEAN, Results, with_mean
from workloads.generated import LARGE, SMALL
from .tables import markdown

OURS = "compactprof"
CONTINUOUS = "compactprof-continuous"


@dataclass(frozen=True)
class Target:
    measure: str
    value: Callable[[], float]
    limit: float


def _targets(results: Results) -> Iterator[Target]:
    def at(table: str, case: str, column: str = OURS) -> float:
        lines = results.tables[table]
        return (with_mean(lines) if case == MEAN else lines)[case][column].value

    def overhead_share(table: str, case: str = MEAN) -> float:
        return (at(table, case) - 1) / (at(table, case, "clang") - 1)

    def shares(table: str, peer: str, ours: str = OURS) -> list[float]:
        lines = [line for line in results.tables[table].values() if peer in line]
        return [line[ours].value / line[peer].value for line in lines]

    def worst(measure: str, table: str, peer: str, limit: float, ours: str = OURS) -> Target:
        return Target(f"{measure}, worst case", lambda: max(shares(table, peer, ours)), limit)

    def growth(table: str, small: str, large: str, column: str) -> float:
        return at(table, large, column) / at(table, small, column)

    def labelled_growth(column: str) -> float:
        case = "{} runs of nm, each with its own label".format
        return growth("convert", case("1,000"), case("10,000"), column)

    merged = "{} objdump profiles (peer: llvm-profdata)".format
    trees = "two .gcda trees of 2,700 units (peer: gcov-tool)"

    yield Target("Steady-state overhead / clang's", lambda: overhead_share("steady"), 0.5)
    yield worst("Run time / racy libgcov's", "steady", "libgcov", 1)
    yield Target("Overhead with -flto / clang's", lambda: overhead_share("lto"), 0.5)
    yield worst("Run time with -flto / racy libgcov's", "lto", "libgcov", 1)
    yield Target("Overhead in shared libraries / clang's", lambda: overhead_share("shared"), 1)
    yield Target(
        "Run time in continuous mode / default mode's",
        lambda: geometric_mean(shares("steady", OURS, CONTINUOUS)),
        1.02,
    )
    yield worst("Time added to a short process / libgcov's", "short", "libgcov", 1 / 30)
    yield worst("Time added to a short process / clang's", "short", "clang", 1 / 4)
    yield Target(
        "Bytes written by objdump / libgcov's",
        lambda: at("written", "objdump") / at("written", "objdump", "libgcov"),
        1 / 100,
    )
    yield Target(
        "Time added at 2,700 and 12,000 units / libgcov's, worst case",
        lambda: max(
            at("browser", case) / at("browser", case, "libgcov")
            for case in results.tables["browser"]
            if not case.startswith(SMALL)
        ),
        1 / 100,
    )
    yield Target(
        "Growth of that time with 10x the units, all idle",
        lambda: growth("browser", SMALL, LARGE, OURS),
        2,
    )
    yield Target("16 threads on one function / plain", lambda: at("threads", "contention"), 1.15)
    yield Target(
        "Overhead of threaded zstd / clang's",
        lambda: overhead_share("threads", "zstd-threads"),
        0.5,
    )
    yield Target("10,000 threads / plain", lambda: at("threads", "threads"), 1.5)
    yield Target("10,000 forks / plain", lambda: at("threads", "forks"), 1.5)
    yield worst("Compile time / libgcov's", "build", "libgcov", 1)
    yield worst("Loaded size / libgcov's", "size", "libgcov", 1)
    yield worst("Conversion / libgcov creating the files", "convert", "peer ms", 1, "ms")
    yield Target(
        "Growth of conversion's time or memory with 10x the units or runs",
        lambda: max(
            max(growth("convert", SMALL, LARGE, column), labelled_growth(column))
            for column in ("ms", "MB")
        ),
        10,
    )
    yield Target(
        "Merging 1,000 profiles / llvm-profdata",
        lambda: at("merge", merged("1,000"), "ms") / at("merge", merged("1,000"), "peer ms"),
        0.5,
    )
    yield Target(
        "Merging two .gcda trees / gcov-tool",
        lambda: at("merge", trees, "ms") / at("merge", trees, "peer ms"),
        1,
    )
    yield Target(
        "Run time after -fprofile-use / with libgcov's profile",
        lambda: geometric_mean(shares("use", "libgcov")),
        1.02,
    )


def render(results: Results) -> str:
    """A table of the targets whose figures RESULTS has; empty if there is none."""
    rows = []
    for target in _targets(results):
        try:
            value = target.value()
        except (KeyError, ValueError):
            continue
        verdict = "yes" if value <= target.limit else "**no**"
        rows.append([target.measure, f"{value:.3g}", f"{target.limit:.3g}", verdict])
    return markdown([["Measure", "Measured", "At most", "Met"], *rows]) if rows else ""
