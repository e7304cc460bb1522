"""What profiling adds to one short process: milliseconds, and bytes written."""

from functools import partial

from workloads import generated
from workloads.build import invocation
from workloads.cache import scratch
from workloads.suites import BINUTILS_PROGRAMS, binutils_job
from workloads.variants import CLANG_PGO, COMPACTPROF, COMPACTPROF_IN_MEMORY, LIBGCOV, Variant
from workloads.workloads import spawning

from ..comparison import Comparison, Job, builds_for, compare, row
from ..timing import Choice
from . import Lines, Row

# The default rounds of this many runs make a profile fold several times.
BATCH = 96
FORKS = 1000
OURS = (COMPACTPROF, COMPACTPROF_IN_MEMORY)
LIBRARIES = f"{generated.LIBRARIES} libraries"

_BINUTILS = [
    Comparison(name, (LIBGCOV, CLANG_PGO, *OURS), partial(binutils_job, program=name), batch=BATCH)
    for name in BINUTILS_PROGRAMS
]


def kilobytes_written(variant: Variant, program: str) -> float:
    """What a second run leaves: compactprof appends, the others rewrite everything."""
    with scratch() as directory:
        command = variant.command(binutils_job(variant, program), directory)
        sizes = []
        for _ in range(2):
            command.run()
            files = (p for p in directory.rglob("*") if p.is_file() and p.suffix != ".o")
            sizes.append(sum(path.stat().st_size for path in files))
    return (sizes[1] - (sizes[0] if variant.uses_plugin else 0)) / 1000


def _short(choice: Choice) -> Lines:
    yield from compare("short", _BINUTILS, choice)
    for program in filter(choice.wants, BINUTILS_PROGRAMS):
        for variant in choice.among(LIBGCOV, CLANG_PGO, COMPACTPROF):
            yield "written", program, {variant.name: [kilobytes_written(variant, program)]}


def _with_libgcov(case: str, job: Job) -> list[Comparison]:
    return [Comparison(case, (LIBGCOV, *OURS), job, batch=BATCH // 3)]


SHORT = Row(_short, partial(builds_for, _BINUTILS))
BROWSER = row(
    "browser", _with_libgcov(generated.LARGE, partial(generated.invocation, size=generated.LARGE))
)
MANY_LIBRARIES = row("libraries", _with_libgcov(LIBRARIES, generated.with_libraries))
FORKING = row(
    "forks",
    [Comparison(end, OURS, partial(invocation, spawning(end, FORKS))) for end in ("exit", "exec")],
)
