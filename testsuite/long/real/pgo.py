"""A real program's profile must equal libgcov's, and compile as cleanly."""

import re
import shutil
import sys
from pathlib import Path

from workloads.cache import ROOT, cached
from workloads.process import Command, Failure
from bench.rows.processes import kilobytes_written
from workloads.training import train
from workloads.variants import COMPACTPROF, LIBGCOV, Variant

from .copies import differences_of_sums, of_several_shapes
from .externs import free_to_differ
from .subjects import Subject

COMPARER = Path(__file__).resolve().parents[2] / "lib/compare_gcda.py"


def counts(subject: Subject) -> str:
    trees = ROOT / "trees" / subject.name
    shutil.rmtree(trees, ignore_errors=True)
    for variant in LIBGCOV, COMPACTPROF:
        train(variant, subject.build(variant), subject.jobs(variant), trees / variant.name)
    want, got = trees / LIBGCOV.name, trees / COMPACTPROF.name
    if subject.is_cxx:
        left_out = free_to_differ(subject.build(LIBGCOV), of_several_shapes(want))
        problems = "\n".join(differences_of_sums(want, got, left_out))
    else:
        outcome = Command([sys.executable, "-B", COMPARER, want, got], trees).run(check=False)
        problems = f"status {outcome.status}: {outcome.output}" if outcome.status else ""
    if problems:
        raise Failure(f"the trees in {trees} differ:\n{problems[:4000]}")
    summed = ", summed over copies" if subject.is_cxx else ""
    return f"{len(list(want.rglob('*.gcda')))} .gcda files equal libgcov's{summed}"


def _diagnostics(subject: Subject, variant: Variant) -> set[str]:
    instrumented = subject.build(variant)

    def rebuild(directory: Path) -> None:
        train(variant, instrumented, subject.jobs(variant), directory)
        subject.rebuild(directory)

    directory = cached(f"{instrumented.parent.name}/use-{instrumented.name}", rebuild)
    log = (directory / "build.log").read_text().replace(str(directory), ".")
    return set(re.findall(r".*\b(?:warning|error|note): .*", log))


def diagnostics(subject: Subject) -> str:
    ours = _diagnostics(subject, COMPACTPROF)
    stock = _diagnostics(subject, LIBGCOV) if ours else set()
    if ours - stock:
        raise Failure("diagnostics that libgcov's lacks:\n" + "\n".join(sorted(ours - stock)[:20]))
    return f"{len(ours)} diagnostics from -fprofile-use, none that libgcov's profile lacks"


def bytes_per_run() -> str:
    ours, stock = (kilobytes_written(variant, "objdump") for variant in (COMPACTPROF, LIBGCOV))
    summary = f"objdump appends {ours:.1f} kB where libgcov rewrites {stock:.0f} kB"
    if not 0 < ours <= stock / 100:
        raise Failure(summary)
    return summary
