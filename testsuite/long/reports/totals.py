"""Every record of a report equals lcov's, genhtml takes it, and the XML fits Cobertura's DTD."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from real.coverage import build_git
from workloads import covered
from workloads.cache import scratch
from workloads.process import Command, Failure, Word, run
from workloads.sources import debian_source
from workloads.variants import COMPACTPROF, GCOV, TOOL

BRANCHES = ("--rc", "lcov_branch_coverage=1")


def _records(tracefile: Path) -> Counter[tuple[str, ...]]:
    """The counts of lines, branches and functions, summed over all sections."""
    counts: Counter[tuple[str, ...]] = Counter()
    for record in tracefile.read_text().splitlines():
        kind, _, text = record.partition(":")
        if kind == "SF":
            source = text
        elif kind in ("DA", "BRDA", "FNDA"):
            fields = text.split(",")
            count = fields.pop(0 if kind == "FNDA" else -1)
            counts[(kind, source, *fields)] += 0 if count == "-" else max(int(count), 0)
    return counts


def _capture(tree: Path, directory: Path) -> Path:
    try:
        run(directory, TOOL, "convert", "--force", "prof.bin")
        run(
            directory,
            "lcov",
            "-q",
            *BRANCHES,
            "--gcov-tool",
            GCOV,
            "-c",
            "-d",
            tree,
            "-o",
            "lcov.info",
        )
    finally:
        for path in tree.rglob("*.gcda"):
            path.unlink()
    return directory / "lcov.info"


def _compare(tree: Path, jobs: Sequence[Sequence[Word]], where: Path | None = None) -> str:
    dtd = next(debian_source("cobertura").rglob("coverage-04.dtd"))
    with scratch() as directory:
        for job in jobs:
            Command(job, where or directory, {"COMPACTPROF_FILE": f"{directory}/prof.bin"}).run()
        for name in "ours.info", "ours.xml":
            run(directory, TOOL, "report", "--system-headers", "-o", name, "prof.bin")
        ours, theirs = _records(directory / "ours.info"), _records(_capture(tree, directory))
        wrong = sorted(set(ours.items()) ^ set(theirs.items()))
        if wrong or not any(ours.values()):
            raise Failure(f"{len(wrong)} records differ from lcov's, such as {wrong[:10]}")
        run(
            directory,
            "genhtml",
            "-q",
            *BRANCHES,
            "--ignore-errors",
            "source",
            "-o",
            "html",
            "ours.info",
        )
        run(directory, "xmllint", "--noout", "--nonet", "--dtdvalid", dtd, "ours.xml")
    return ", ".join(
        f"{sum(ours[key] > 0 for key in keys):,} of {len(keys):,} {name}"
        for kind, name in (("DA", "lines"), ("BRDA", "branches"), ("FNDA", "functions"))
        for keys in [[key for key in ours if key[0] == kind]]
    )


def binutils() -> str:
    return _compare(covered.binutils(), covered.binutils_jobs())


def googletest() -> str:
    return _compare(covered.googletest(), covered.googletest_jobs())


def git() -> str:
    tree = build_git(COMPACTPROF)
    scripts = [
        path.name for test in ("t0001", "t1006", "t7810") for path in tree.glob(f"t/{test}-*.sh")
    ]
    return _compare(tree, [["make", *scripts]], tree / "t")
