"""What instrumenting costs the build: compile time and machine code."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from workloads.build import build
from workloads.cache import scratch
from workloads.process import Word, run
from workloads.sources import C_DIALECT
from workloads.suites import binutils, binutils_source, googletest_source
from workloads.variants import COMPACTPROF, LIBGCOV, PLAIN, Variant
from workloads.workloads import Workload, named

from ..machine import pinned
from ..timing import Choice, in_rounds
from . import Builds, Lines, Row

# Whole builds, made at different times, differ by more than the profilers do.  A sample of
# the units is compiled instead, each by all variants side by side.
BINUTILS_SAMPLE_STEP = 24
GOOGLETEST_UNITS = (
    *(f"src/gtest-{part}.cc" for part in ("death-test", "filepath", "port", "printers")),
    *(f"samples/sample{number}_unittest.cc" for number in (1, 3, 6)),
)


def _binutils_compilations() -> list[list[Word]]:
    source, build = binutils_source(), binutils(PLAIN)
    compilations: list[list[Word]] = []
    for part in "bfd", "opcodes", "binutils", "gas", "libiberty":
        folders = [build / part, source / part, source / "gas/config", source / "include"]
        folders += [build / "bfd", source / "bfd", source]
        options = [C_DIALECT, "-DHAVE_CONFIG_H", *(f"-I{folder}" for folder in folders)]
        files = (source / part / f"{o.stem}.c" for o in sorted((build / part).glob("*.o")))
        compilations += [[*options, file] for file in files if file.exists()]
    return compilations[::BINUTILS_SAMPLE_STEP]


def _googletest_compilations() -> list[list[Word]]:
    root = googletest_source() / "googletest"
    return [[f"-I{root}", f"-I{root}/include", root / unit] for unit in GOOGLETEST_UNITS]


def _compile_times(choice: Choice) -> Lines:
    def seconds(variant: Variant, words: list[Word], directory: Path) -> float:
        compiler: list[Word] = [variant.compiler, "-O2", *variant.flags, "-c"]
        return variant.command([*compiler, *words], directory).run().cpu

    variants = [PLAIN, *choice.among(LIBGCOV, COMPACTPROF)]
    for case, list_units in (
        ("binutils", _binutils_compilations),
        ("googletest", _googletest_compilations),
    ):
        if not choice.wants(case):
            continue
        units = list_units()
        with scratch() as directory, pinned():
            groups = [{v.name: partial(seconds, v, w, directory) for v in variants} for w in units]
            timed = [in_rounds([group], 1, side_by_side=True) for group in groups]
        yield "build", case, {v.name: [unit[v.name][0] for unit in timed] for v in variants}


def _objdump(variant: Variant) -> Path:
    return binutils(variant) / "binutils/objdump"


def _program(workload: Workload, variant: Variant) -> Path:
    return build(workload, variant) / "program"


# Large ones, so that the runtime's own code decides nothing.
_PROGRAMS: dict[str, Callable[[Variant], Path]] = {"objdump": _objdump} | {
    workload.name: partial(_program, workload) for workload in named("sqlite", "perl", "json")
}


def _code_kilobytes(program: Path) -> float:
    """All executable sections, so that code moved out of .text still counts."""
    sections = run(program.parent, "readelf", "--sections", "--wide", program).output
    return sum(int(size, 16) for size in re.findall(r" (\w+) \w\w +AX", sections)) / 1000


def _size_builds(choice: Choice) -> Builds:
    variants = [PLAIN, *choice.among(LIBGCOV, COMPACTPROF)]
    return ((v, _PROGRAMS[case]) for case in filter(choice.wants, _PROGRAMS) for v in variants)


def _sizes(choice: Choice) -> Lines:
    for case in filter(choice.wants, _PROGRAMS):
        for variant in PLAIN, *choice.among(LIBGCOV, COMPACTPROF):
            yield "size", case, {variant.name: [_code_kilobytes(_PROGRAMS[case](variant))]}


BUILD = Row(_compile_times, lambda choice: [(PLAIN, binutils)] * choice.wants("binutils"))
SIZE = Row(_sizes, _size_builds)
