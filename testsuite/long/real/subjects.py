"""Real programs, each with how to build it, train it and rebuild it from the profile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from workloads import suites
from workloads.build import MODES, build, compile_and_link, invocation
from workloads.process import Word
from workloads.variants import PLAIN, Variant
from workloads.workloads import WORKLOADS, Workload

USE = "-fprofile-use"
# For externs.py.  It changes no code.
CALL_GRAPH = ("-fdump-ipa-cgraph",)


@dataclass(frozen=True)
class Subject:
    name: str
    build: Callable[[Variant], Path]
    jobs: Callable[[Variant], Sequence[Sequence[Word]]]
    # Builds in a directory that holds .gcda files, and leaves build.log there.
    rebuild: Callable[[Path], None]
    is_cxx: bool = False


def _rebuild_binutils(directory: Path) -> None:
    # Warnings about missing profiles would change what configure finds.
    suites.configure_binutils(directory, PLAIN.compiler, ["-O2"])
    suites.make_binutils(directory, f"CFLAGS=-O2 {USE}")


def _googletest() -> Subject:
    built = partial(suites.googletest, options=["-O2", *CALL_GRAPH])
    return Subject(
        "googletest",
        built,
        lambda variant: [
            [built(variant) / sample, "--gtest_print_time=0"] for sample in suites.GOOGLETEST_SAMPLES
        ],
        lambda directory: suites.make_googletest(directory, PLAIN, ["-O2", USE]),
        is_cxx=True,
    )


def _workload(workload: Workload, mode: str) -> Subject:
    options = workload.options + workload.comparable + CALL_GRAPH * workload.is_cxx
    workload = replace(workload, options=options)
    return Subject(
        f"{workload.name}-{mode}",
        lambda variant: build(workload, variant, mode),
        lambda variant: [invocation(workload, variant, mode)],
        lambda directory: compile_and_link(workload, PLAIN, [*MODES[mode], USE], directory),
        workload.is_cxx,
    )


def subjects() -> Iterator[Subject]:
    yield Subject(
        "binutils",
        suites.binutils,
        lambda variant: [suites.binutils_job(variant, p) for p in suites.BINUTILS_PROGRAMS],
        _rebuild_binutils,
    )
    yield _googletest()
    for workload in WORKLOADS:
        for mode in sorted(MODES.keys() - {"o0"}):
            yield _workload(workload, mode)
