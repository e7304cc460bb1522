"""What profiling adds to one short process: milliseconds, and bytes written."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial

from workloads import generated, variants
from workloads.cache import scratch
from ..figures import Figure, Line
from workloads.process import Command, Word
from workloads.suites import BINUTILS_PROGRAMS, binutils_job
from ..timing import Choice, interleave
from workloads.variants import CLANG_PGO, COMPACTPROF, LIBGCOV, Variant, with_baselines
from . import Lines

# Runs in a batch.  A few batches must be enough to make the profile fold;
# libgcov has no such cycle, and is too slow for as many.
BATCH, LIBGCOV_BATCH = 128, 16


def _added_milliseconds(
    choice: Choice,
    profilers: Sequence[Variant],
    invocation: Callable[[Variant], Sequence[Word]],
    at_once: int = 1,
) -> Line:
    def batch(command: Command, runs: int) -> float:
        return command.repeated(runs, at_once).run().cpu * 1000 / runs

    with scratch() as directory:
        batches = {
            v.name: partial(
                batch,
                v.command(invocation(v), directory),
                LIBGCOV_BATCH if v == LIBGCOV else BATCH,
            )
            for v in with_baselines(profilers)
        }
        samples = interleave(batches, choice.rounds)
    line = {}
    for v in profilers:
        added = [a - b for a, b in zip(samples[v.name], samples[v.baseline.name])]
        # A median would hide the runs that fold.
        line[v.name] = Figure(statistics.mean(added), Figure.of(added).spread)
    return line


def kilobytes_written(variant: Variant, program: str) -> float:
    """What a second run writes: compactprof appends, the others rewrite everything."""
    with scratch() as directory:
        command = variant.command(binutils_job(variant, program), directory)
        sizes = []
        for _ in range(2):
            command.run()
            files = (p for p in directory.rglob("*") if p.is_file() and p.suffix != ".o")
            sizes.append(sum(path.stat().st_size for path in files))
    return (sizes[1] - (sizes[0] if variant.uses_plugin else 0)) / 1000


def short(choice: Choice) -> Lines:
    writers = choice.among(LIBGCOV, CLANG_PGO, COMPACTPROF)
    continuous = choice.among(variants.CLANG_CONTINUOUS, variants.COMPACTPROF_CONTINUOUS)
    for program in filter(choice.wants, BINUTILS_PROGRAMS):
        invocation = partial(binutils_job, program=program)
        yield "short", program, _added_milliseconds(choice, writers + continuous, invocation)
        yield "written", program, {v.name: Figure(kilobytes_written(v, program)) for v in writers}


def browser(choice: Choice) -> Lines:
    profilers = choice.among(LIBGCOV, COMPACTPROF, variants.COMPACTPROF_CONTINUOUS)
    for size in generated.UNITS:
        invocation = partial(generated.invocation, size=size)
        for case, at_once in (size, 1), (f"{size}, 16 at a time", 16):
            if choice.wants(str(len(generated.UNITS[size]))):
                yield "browser", case, _added_milliseconds(
                    choice.fewer_rounds(), profilers, invocation, at_once
                )
