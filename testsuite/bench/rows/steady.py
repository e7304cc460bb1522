"""Run time of long-running programs, over their plain builds'."""

from collections.abc import Iterable
from functools import partial

from workloads import variants
from workloads.build import invocation, optimised
from workloads.covered import for_coverage
from workloads.process import Word
from workloads.variants import CLANG_PGO, COMPACTPROF, LIBGCOV, PLAIN, Variant
from workloads.workloads import WORKLOADS, Workload, named

from ..comparison import Comparison, row

# Each of these takes as long to build as most of the others together.
SLOW_TO_BUILD = named("sqlite", "zstd", "perl")
QUICK_TO_BUILD = [workload for workload in WORKLOADS if workload not in SLOW_TO_BUILD]
FEW = named("lua", "stl", "expat", "cmark", "yaml")


def _each(workloads: Iterable[Workload], mode: str, *profilers: Variant) -> list[Comparison]:
    return [
        Comparison(w.name, profilers, partial(invocation, w, mode=mode), not w.prints_times)
        for w in workloads
    ]


def _optimised_invocation(workload: Workload, variant: Variant) -> list[Word]:
    if variant == PLAIN:
        return invocation(workload, variant)
    return [optimised(workload, variant) / "program", *workload.run_arguments()]


def _covered_invocation(workload: Workload, variant: Variant) -> list[Word]:
    return invocation(workload, variant if variant == PLAIN else for_coverage(variant), "o0")


STEADY = row(
    "steady",
    _each(WORKLOADS, "default", LIBGCOV, CLANG_PGO, COMPACTPROF, variants.COMPACTPROF_NO_FIBERS),
)
LTO = row("lto", _each(QUICK_TO_BUILD, "lto", CLANG_PGO, COMPACTPROF), fewer_rounds=True)
SHARED = row("shared", _each(QUICK_TO_BUILD, "shared", CLANG_PGO, COMPACTPROF))
ATOMIC = row(
    "atomic",
    _each(FEW, "default", variants.LIBGCOV_ATOMIC, variants.COMPACTPROF_ATOMIC),
    fewer_rounds=True,
)
COVERAGE = row(
    "coverage",
    [Comparison(w.name, (LIBGCOV, COMPACTPROF), partial(_covered_invocation, w)) for w in FEW],
    fewer_rounds=True,
)
USE = row(
    "use",
    [Comparison(w.name, (LIBGCOV, COMPACTPROF), partial(_optimised_invocation, w)) for w in FEW],
    fewer_rounds=True,
)
