"""Threads: their time over the plain build's, and their memory."""

from functools import partial
from pathlib import Path

from workloads.build import invocation
from workloads.cache import cached, scratch
from workloads.process import Word
from workloads.suites import binutils, link_with_binutils, sample_object
from workloads.variants import CLANG_PGO, COMPACTPROF, LIBGCOV, PLAIN, Variant
from workloads.workloads import PROGRAMS, ZSTD_THREADED, Workload, spawning

from ..comparison import Comparison, row
from ..timing import Choice
from . import Builds, Lines, Row

CONTENTION = Workload("contention", own=("contention.c",))

# Waves, and threads alive in each.
THREAD_COUNTS = {
    "1 thread": (1, 1),
    "10,000 threads, 8 at once": (1250, 8),
    "500 threads at once": (1, 500),
}


def _disassembler(variant: Variant) -> Path:
    """A threaded program linked with every target of binutils' libraries."""
    source = PROGRAMS / "disassemble.c"
    link = partial(link_with_binutils, variant, binutils(variant), [source])
    name = variant.build_name(source.read_bytes())
    return cached(f"disassemble/{name}", link) / "program"


def _memory_builds(choice: Choice) -> Builds:
    return ((variant, _disassembler) for variant in (PLAIN, *choice.among(LIBGCOV, COMPACTPROF)))


def _memory(choice: Choice) -> Lines:
    for case, counts in THREAD_COUNTS.items():
        for variant, _ in _memory_builds(choice):
            with scratch() as directory:
                words: list[Word] = [_disassembler(variant), sample_object(), *map(str, counts)]
                peak = variant.command(words, directory).peak_megabytes()
            yield "memory", case, {variant.name: [peak]}


THREADS = row(
    "threads",
    [
        Comparison(
            "contention", (LIBGCOV, CLANG_PGO, COMPACTPROF), partial(invocation, CONTENTION)
        ),
        Comparison("zstd-threads", (CLANG_PGO, COMPACTPROF), partial(invocation, ZSTD_THREADED)),
        Comparison("spawn", (COMPACTPROF,), partial(invocation, spawning("thread", 10000))),
    ],
    pin=False,
)
MEMORY = Row(_memory, _memory_builds)
