"""Run time of long-running programs, over their plain builds'."""

from functools import partial

from workloads import variants
from workloads.build import invocation
from ..timing import Choice, time_ratios
from workloads.variants import CLANG_PGO, COMPACTPROF, LIBGCOV, Variant
from workloads.workloads import WORKLOADS
from . import Lines


def _overheads(choice: Choice, table: str, mode: str, *profilers: Variant) -> Lines:
    for workload in WORKLOADS:
        if choice.wants(workload.name):
            yield table, workload.name, time_ratios(
                choice,
                choice.among(*profilers),
                partial(invocation, workload, mode=mode),
                same_output=not workload.prints_times,
            )


def steady(choice: Choice) -> Lines:
    return _overheads(choice, "steady", "default", *variants.PROFILERS)


def lto(choice: Choice) -> Lines:
    return _overheads(choice, "lto", "lto", LIBGCOV, CLANG_PGO, COMPACTPROF)


def shared(choice: Choice) -> Lines:
    return _overheads(choice, "shared", "shared", LIBGCOV, CLANG_PGO, COMPACTPROF)
