"""What instrumenting costs the build, and what the profile then gives the program."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from workloads.build import invocation, optimised
from workloads.cache import scratch
from ..figures import Figure, Line
from workloads.process import Word, run
from workloads.suites import (
    GOOGLETEST_SAMPLES,
    binutils,
    binutils_source,
    googletest,
    googletest_source,
)
from ..timing import Choice, time_ratios
from workloads.variants import COMPACTPROF, LIBGCOV, PLAIN, Variant
from workloads.workloads import WORKLOADS, Workload
from . import Lines

# Whole builds, minutes apart, differ by more than the profilers do.  A sample of
# the units is compiled instead, each by every variant in turn.
BINUTILS_SAMPLE_STEP = 12


def _binutils_compilations() -> list[list[Word]]:
    source, build = binutils_source(), binutils(PLAIN)
    compilations: list[list[Word]] = []
    for part in "bfd", "opcodes", "binutils", "gas", "libiberty":
        folders = [build / part, source / part, source / "gas/config", source / "include"]
        folders += [build / "bfd", source / "bfd", source]
        options = ["-DHAVE_CONFIG_H", *(f"-I{folder}" for folder in folders)]
        files = (source / part / f"{o.stem}.c" for o in sorted((build / part).glob("*.o")))
        compilations += [[*options, file] for file in files if file.exists()]
    return compilations[::BINUTILS_SAMPLE_STEP]


def _googletest_compilations() -> list[list[Word]]:
    root = googletest_source() / "googletest"
    files = [root / "src/gtest-all.cc"]
    files += [root / f"samples/{Path(sample).name}.cc" for sample in GOOGLETEST_SAMPLES]
    return [[f"-I{root}", f"-I{root}/include", file] for file in files]


def _over_plain(amounts: dict[str, float]) -> Line:
    plain = amounts.pop(PLAIN.name)
    return {name: Figure(amount / plain) for name, amount in amounts.items()}


def _compile_times(variants: Sequence[Variant], compilations: list[list[Word]]) -> Line:
    seconds = dict.fromkeys((variant.name for variant in variants), 0.0)
    with scratch() as directory:
        for words in compilations:
            for v in variants:
                seconds[v.name] += run(directory, v.compiler, "-O2", *v.flags, "-c", *words).cpu
    return _over_plain(seconds)


def _loaded_bytes(program: Path) -> float:
    _, sizes = run(program.parent, "size", program).output.splitlines()
    return sum(map(int, sizes.split()[:3]))


def _objdump(variant: Variant) -> Path:
    return binutils(variant) / "binutils/objdump"


def _googletest_sample(variant: Variant) -> Path:
    return googletest(variant) / GOOGLETEST_SAMPLES[-1]


def build(choice: Choice) -> Lines:
    variants = [PLAIN, *choice.among(LIBGCOV, COMPACTPROF)]
    for case, compilations, program in (
        ("binutils", _binutils_compilations, _objdump),
        ("googletest", _googletest_compilations, _googletest_sample),
    ):
        if choice.wants(case):
            yield "build", case, _compile_times(variants, compilations())
            yield "size", case, _over_plain({v.name: _loaded_bytes(program(v)) for v in variants})


def _optimised_invocation(workload: Workload, variant: Variant) -> list[Word]:
    if variant == PLAIN:
        return invocation(workload, variant)
    return [optimised(workload, variant) / "program", *workload.run_arguments()]


def use(choice: Choice) -> Lines:
    for workload in WORKLOADS:
        if choice.wants(workload.name):
            yield "use", workload.name, time_ratios(
                choice,
                choice.among(LIBGCOV, COMPACTPROF),
                partial(_optimised_invocation, workload),
                same_output=not workload.prints_times,
            )
