"""Threads and forks: their time over the plain build's, and their memory."""

from functools import partial
from pathlib import Path

from workloads import variants
from workloads.build import invocation
from workloads.cache import cached, scratch
from ..figures import Figure
from workloads.process import run
from workloads.suites import binutils, binutils_source, sample_object
from ..timing import Choice, time_ratios
from workloads.variants import COMPACTPROF, COMPACTPROF_CONTINUOUS, LIBGCOV, PLAIN, Variant
from workloads.workloads import PROGRAMS, ZSTD_THREADED, Workload
from . import Lines

CASES = {
    "contention": Workload("contention", own=("contention.c",)),
    "zstd-threads": ZSTD_THREADED,
    "threads": Workload("spawn", own=("spawn.c",), arguments=("threads",)),
    "forks": Workload("spawn", own=("spawn.c",), arguments=("forks",)),
}

# Waves, and threads alive in each.
THREAD_COUNTS = {
    "1 thread": (1, 1),
    "10,000 threads, 8 at once": (1250, 8),
    "500 threads at once": (1, 500),
}


def threads(choice: Choice) -> Lines:
    for case, workload in CASES.items():
        if choice.wants(case):
            yield "threads", case, time_ratios(
                choice.fewer_rounds() if case == "forks" else choice,
                choice.among(*variants.PROFILERS),
                partial(invocation, workload),
            )


def _disassembler(variant: Variant) -> Path:
    """A threaded program linked with every target of binutils' libraries."""
    source, libraries = PROGRAMS / "disassemble.c", binutils(variant)

    def link(directory: Path) -> None:
        run(
            directory,
            *(variant.compiler, "-O2", *variant.flags, str(source), "-o", "program"),
            *(f"-I{libraries}/bfd", f"-I{binutils_source()}/include"),
            *(libraries / f"{name}/lib{name}.a" for name in ("opcodes", "bfd")),
            libraries / "libsframe/.libs/libsframe.a",
            libraries / "libiberty/libiberty.a",
            libraries / "zlib/libz.a",
            "-lzstd",
        )

    name = variant.build_name(source.read_bytes())
    return cached(f"disassemble/{name}", link) / "program"


def memory(choice: Choice) -> Lines:
    for case, counts in THREAD_COUNTS.items():
        line = {}
        for v in [PLAIN, *choice.among(LIBGCOV, COMPACTPROF, COMPACTPROF_CONTINUOUS)]:
            with scratch() as directory:
                command = v.command(
                    [_disassembler(v), sample_object(), *map(str, counts)], directory
                )
                line[v.name] = Figure(command.peak_megabytes())
        yield "memory", case, line
