"""The tool's elapsed time and memory, beside what it replaces."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from workloads import generated
from workloads.cache import scratch
from workloads.process import JOBS, Command, Word, run
from workloads.suites import binutils_job
from workloads.training import train
from workloads.variants import CLANG_PGO, COMPACTPROF, GCOV, LIBGCOV, LLVM_PROFDATA, TOOL

from ..results import Samples
from ..timing import Choice, interleave
from . import Builds, Lines, Row

# Every command writes here, and finds nothing there.
OUTPUT = "output"

MERGED_RUNS = 50
PROFILES = f"{MERGED_RUNS} objdump profiles (peer: llvm-profdata)"
TREES = f"two .gcda trees of {generated.MEDIUM} (peer: gcov-tool)"


def _gcov_tool() -> Path:
    """The one beside this compiler's gcov; the first on PATH may be another GCC's."""
    gcov = Path(shutil.which(GCOV) or "gcov").resolve()
    return gcov.with_name(gcov.name.replace("gcov", "gcov-tool"))


def _remove_output(directory: Path) -> None:
    if (directory / OUTPUT).is_dir():
        shutil.rmtree(directory / OUTPUT)
    (directory / OUTPUT).unlink(missing_ok=True)


def _milliseconds(command: Command) -> float:
    _remove_output(command.directory)
    return command.run().elapsed * 1000


def _measure(
    choice: Choice, directory: Path, arguments: Sequence[Word], peer: Command | None = None
) -> Samples:
    commands = {"ms": Command([TOOL, *arguments], directory)} | ({"peer ms": peer} if peer else {})
    actions = {column: partial(_milliseconds, c) for column, c in commands.items()}
    samples = interleave(actions, choice.fewer_rounds().rounds)
    for column, command in commands.items():
        _remove_output(directory)
        samples[column.replace("ms", "MB")] = [command.peak_megabytes()]
    return samples


def _libgcov_creating_files(directory: Path, words: Sequence[Word]) -> Command:
    return Command(words, directory, {"GCOV_PREFIX": OUTPUT})


def _convert(choice: Choice) -> Lines:
    arguments = ["convert", f"--output-dir={OUTPUT}", f"{COMPACTPROF.name}/prof.bin"]
    for size in generated.SMALL, generated.LARGE:
        with scratch() as directory:
            COMPACTPROF.command(generated.invocation(COMPACTPROF, size), directory).run()
            peer = _libgcov_creating_files(directory, generated.invocation(LIBGCOV, size))
            yield "convert", size, _measure(choice, directory, arguments, peer)

    # Folding sums the runs of one label, and must keep those of different labels.
    for runs, labelled in (1000, False), (1000, True), (10000, True):
        with scratch() as directory:
            job = COMPACTPROF.command(binutils_job(COMPACTPROF, "nm"), directory)
            job = job.under("env", "COMPACTPROF_LABEL=test-{}") if labelled else job
            job.repeated(runs, JOBS).run()
            case = f"{runs:,} runs of nm" + ", each with its own label" * labelled
            peer = _libgcov_creating_files(directory, binutils_job(LIBGCOV, "nm"))
            yield "convert", case, _measure(
                choice, directory, arguments, None if labelled else peer
            )


def _merge(choice: Choice) -> Lines:
    with scratch() as directory:
        variables = (COMPACTPROF, "COMPACTPROF_FILE"), (CLANG_PGO, "LLVM_PROFILE_FILE")
        for variant, variable in variables:
            job = variant.command(binutils_job(variant, "objdump"), directory)
            job.under("env", f"{variable}=run{{}}.bin").repeated(MERGED_RUNS, JOBS).run()
        ours = sorted((directory / COMPACTPROF.name).glob("run*.bin"))
        peer = Command([LLVM_PROFDATA, "merge", "-o", OUTPUT, CLANG_PGO.name], directory)
        yield "merge", PROFILES, _measure(choice, directory, ["merge", "-o", OUTPUT, *ours], peer)

    # Not binutils' trees: gcov-tool crashes on their top-value counters.
    with scratch() as directory:
        trees = ["first", "second"]
        words = generated.invocation(LIBGCOV, generated.MEDIUM)
        for name in trees:
            train(LIBGCOV, words[0].parent, [words], directory / name)
        peer = Command([_gcov_tool(), "merge", "-o", OUTPUT, *trees], directory)
        yield "merge", TREES, _measure(choice, directory, ["merge", "-o", OUTPUT, *trees], peer)


def _commands(choice: Choice) -> Lines:
    with scratch() as directory:
        for name, size in ("a.bin", generated.LARGE), ("b.bin", generated.MEDIUM):
            job = generated.invocation(COMPACTPROF, size)
            Command(job, directory, {"COMPACTPROF_FILE": name}).run()
        run(directory, TOOL, "convert", "--output-dir=tree", "a.bin")
        for line in (
            "show a.bin",
            "show --function f120_7 a.bin",
            "order a.bin",
            "overlap a.bin b.bin",
            f"merge -o {OUTPUT} a.bin b.bin",
            f"scale -o {OUTPUT} -s 2/3 a.bin",
            f"subtract -o {OUTPUT} a.bin b.bin",
            f"intersect -o {OUTPUT} a.bin b.bin",
            f"import -o {OUTPUT} tree",
        ):
            yield "commands", f"`{line}`", _measure(choice, directory, line.split())


def _builds(_: Choice) -> Builds:
    for variant in LIBGCOV, COMPACTPROF:
        yield variant, partial(generated.invocation, size=generated.LARGE)
    for variant in LIBGCOV, CLANG_PGO, COMPACTPROF:
        yield variant, partial(binutils_job, program="nm")


CONVERT, MERGE, COMMANDS = (Row(measure, _builds) for measure in (_convert, _merge, _commands))
