"""Coverage reports and test selection, beside gcov and genhtml."""

import shutil
from collections.abc import Mapping, Sequence
from difflib import unified_diff
from functools import partial
from pathlib import Path

from workloads import covered, generated
from workloads.cache import cached, scratch
from workloads.process import JOBS, Command, Word, run
from workloads.suites import binutils_source, link_with_binutils, sample_object
from workloads.variants import COMPACTPROF, GCOV, LIBGCOV, TOOL, Variant
from workloads.workloads import PROGRAMS

from ..results import Samples
from ..timing import Choice, interleave
from . import Builds, Lines, Row

INCLUDE = Path(__file__).resolve().parents[3] / "runtime/include"
OUTPUT = "output"

LCOV, HTML = "lcov output for {} (peer: gcov)".format, "HTML for {} (peer: genhtml)".format
PROJECTS = "binutils", "googletest"
FEW, MANY = 1000, 10000
QUERIES = {
    "line": ["tests", "--line", "bfd/opncls.c:{line}"],
    "diff": ["tests", "--diff", "edit.patch"],
    "show": ["show", "--function", "bfd_openr"],
}
AMONG = "`{0[0]} {0[1]}` among {1:,} labels".format
UNITS = "lcov output for {}".format
RELABEL = "after a test of binutils' libraries"


def _remove_output(directory: Path) -> None:
    shutil.rmtree(directory / OUTPUT, ignore_errors=True)
    (directory / OUTPUT).mkdir()


def _milliseconds(command: Command) -> float:
    _remove_output(command.directory)
    return command.run().elapsed * 1000


def _measure(choice: Choice, commands: Mapping[str, Command]) -> dict[str, list[float]]:
    actions = {column: partial(_milliseconds, command) for column, command in commands.items()}
    samples = interleave(actions, choice.fewer_rounds().rounds)
    return samples | {"MB": [commands["ms"].peak_megabytes()]}


def _written(command: Command) -> list[float]:
    _milliseconds(command)
    return [sum(path.stat().st_size for path in command.directory.glob(f"{OUTPUT}/**/*")) / 2**20]


def _ours(directory: Path, *arguments: Word) -> Command:
    return Command([TOOL, *arguments, "prof.bin"], directory)


def _report(directory: Path, name: str) -> Command:
    # gcov and genhtml have the system's headers too.
    return _ours(directory, "report", "--system-headers", "-o", f"{OUTPUT}/{name}")


def _gcov_pass(directory: Path, tree: Path) -> Command:
    """What fastcov starts with: gcov on every core, with its JSON going to a pipe."""
    run(directory, TOOL, "convert", "--output-dir=converted", "prof.bin")
    units = sorted((directory / "converted").rglob("*.gcda"))
    for unit in units:
        notes = Path("/", unit.relative_to(directory / "converted")).with_suffix(".gcno")
        unit.with_suffix(".gcno").symlink_to(notes)
    (directory / "units").write_text("\n".join(map(str, units)))
    batch = len(units) // (4 * JOBS) + 1
    script = f'xargs -a units -d "\\n" -P{JOBS} -n{batch} "$0" -b --json-format --stdout | wc -c'
    return Command(["sh", "-c", script, GCOV], directory)


def _project(choice: Choice, name: str, tree: Path, jobs: Sequence[Sequence[Word]]) -> Lines:
    with scratch() as directory:
        for job in jobs:
            Command(job, directory, {"COMPACTPROF_FILE": "prof.bin"}).run()
        lcov, html = _report(directory, "all.info"), _report(directory, "all.html")
        yield "reports", LCOV(name), _measure(
            choice, {"ms": lcov, "peer ms": _gcov_pass(directory, tree)}
        )

        _milliseconds(lcov)
        (directory / OUTPUT / "all.info").rename(directory / "all.info")
        genhtml = Command(
            ["genhtml", "-q", "--ignore-errors=source", "-o", OUTPUT, "all.info"], directory
        )
        sizes = {"MB written": _written(html), "peer MB written": _written(genhtml)}
        yield "reports", HTML(name), _measure(choice, {"ms": html, "peer ms": genhtml}) | sizes


def _write_patch(directory: Path) -> int:
    """Change a line that every run of nm reaches, and return its number."""
    old = (binutils_source() / "bfd/opncls.c").read_text().splitlines(keepends=True)
    at = old.index("  return bfd_fopen (filename, target, FOPEN_RB, -1);\n")
    new = [*old[:at], old[at].replace("FOPEN_RB", "FOPEN_RUB"), *old[at + 1 :]]
    (directory / "edit.patch").write_text(
        "".join(unified_diff(old, new, "bfd/opncls.c", "bfd/opncls.c"))
    )
    return at + 1


def _queries(choice: Choice) -> Lines:
    for labels in FEW, MANY:
        with scratch() as directory:
            job = Command(covered.binutils_jobs()[0], directory, {"COMPACTPROF_FILE": "prof.bin"})
            job.under("env", "COMPACTPROF_LABEL=test-{}").repeated(labels, JOBS).run()
            line = _write_patch(directory)
            for words in QUERIES.values():
                query = _ours(directory, *(word.format(line=line) for word in words))
                assert query.run().output.count("test-") == labels
                size = [(directory / "prof.bin").stat().st_size / 2**20]
                yield "reports", AMONG(words, labels), _measure(choice, {"ms": query}) | {
                    "MB read": size
                }


def _generated(variant: Variant, size: str) -> list[Path]:
    return generated.invocation(covered.for_coverage(variant), size)


def _units(choice: Choice) -> Lines:
    for size in generated.SMALL, generated.LARGE:
        with scratch() as directory:
            Command(
                _generated(COMPACTPROF, size), directory, {"COMPACTPROF_FILE": "prof.bin"}
            ).run()
            yield "reports", UNITS(size), _measure(choice, {"ms": _report(directory, "all.info")})


def _reports(choice: Choice) -> Lines:
    if choice.wants("binutils"):
        yield from _project(choice, "binutils", covered.binutils(), covered.binutils_jobs())
    if choice.wants("googletest"):
        yield from _project(choice, "googletest", covered.googletest(), covered.googletest_jobs())
    if choice.wants("labels"):
        yield from _queries(choice)
    if choice.wants("units"):
        yield from _units(choice)


def _report_builds(choice: Choice) -> Builds:
    yield COMPACTPROF, covered.binutils
    yield COMPACTPROF, covered.googletest
    if choice.wants("units"):
        yield COMPACTPROF, partial(_generated, size=generated.LARGE)


def _relabeller(profiler: Variant) -> Path:
    source, variant = PROGRAMS / "relabel.c", covered.for_coverage(profiler)
    options = [f"-I{INCLUDE}", *["-DWITH_LIBGCOV"] * (not variant.uses_plugin)]
    link = partial(link_with_binutils, variant, covered.binutils(profiler), [source, *options])
    return cached(f"relabel/{variant.build_name(source.read_bytes())}", link) / "program"


def _labels(choice: Choice) -> Lines:
    def microseconds(variant: Variant) -> float:
        with scratch() as directory:
            command = variant.command([_relabeller(variant), sample_object()], directory)
            return float(command.run().output)

    actions = {variant.name: partial(microseconds, variant) for variant in (LIBGCOV, COMPACTPROF)}
    samples: Samples = interleave(actions, choice.fewer_rounds().rounds)
    yield "labels", RELABEL, samples


REPORTS = Row(_reports, _report_builds)
LABELS = Row(_labels, lambda _: [(variant, _relabeller) for variant in (LIBGCOV, COMPACTPROF)])
