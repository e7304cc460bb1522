"""Part of git's test suite under --coverage: thousands of processes, threads, exec and _exit."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from workloads.cache import cached, scratch
from workloads.process import JOBS, Command, Failure, run
from workloads.sources import C_DIALECT, debian_source
from workloads.suites import make
from workloads.variants import COMPACTPROF, GCOV, LIBGCOV, TOOL, Variant

# None of these opens a network socket.
TESTS = """t0001 t0003 t0005 t0040 t0061 t1006 t1300 t1500 t2020 t3400 t3700 t4202 t5300 t7501
    t7810 t8002""".split()
WITHOUT = [f"NO_{name}=1" for name in "CURL EXPAT GETTEXT OPENSSL PERL PYTHON TCLTK".split()]

SourceLine = tuple[str, int]


@dataclass(frozen=True)
class Report:
    seconds: float
    lines: int
    covered: set[SourceLine]

    def __str__(self) -> str:
        return f"{len(self.covered):,} of {self.lines:,} lines in {self.seconds:.1f} s"


def build_git(profiler: Variant) -> Path:
    variant = replace(profiler, options=("--coverage",))

    def build(directory: Path) -> None:
        shutil.copytree(debian_source("git"), directory, symlinks=True, dirs_exist_ok=True)
        flags = " ".join([C_DIALECT, "-O0", *variant.flags])
        settings = [f"CC={variant.compiler}", f"CFLAGS={flags}", *WITHOUT]
        (directory / "config.mak").write_text("\n".join(settings) + "\n")
        make(directory)

    return cached(f"git/{variant.build_name()}", build)


def _line_counts(tree: Path) -> dict[SourceLine, int]:
    with scratch() as directory:
        run(directory, "lcov", "-q", "-c", "--gcov-tool", GCOV, "-d", tree, "-o", "all.info")
        records = (directory / "all.info").read_text().splitlines()
    counts: dict[SourceLine, int] = {}
    for record in records:
        kind, _, text = record.partition(":")
        if kind == "SF":
            source = text.removeprefix(f"{tree}/")
        elif kind == "DA":
            number, count = map(int, text.split(",")[:2])
            counts[source, number] = counts.get((source, number), 0) + count
    return counts


def _test(variant: Variant) -> Report:
    tree = build_git(variant)
    for stale in [*tree.rglob("*.gcda"), *tree.glob("prof.bin*")]:
        stale.unlink()
    scripts = [path.name for test in TESTS for path in tree.glob(f"t/{test}-*.sh")]
    if len(scripts) < len(TESTS):
        raise Failure(f"git has only the tests {scripts}")
    seconds = Command(["make", f"-j{JOBS}", *scripts], tree / "t").run().elapsed
    if variant.uses_plugin:
        seconds += run(tree, TOOL, "convert", "prof.bin").elapsed
    counts = _line_counts(tree)
    return Report(seconds, len(counts), {line for line, count in counts.items() if count > 0})


def git() -> str:
    stock, ours = _test(LIBGCOV), _test(COMPACTPROF)
    missed = stock.covered - ours.covered
    summary = (
        f"libgcov covers {stock}, compactprof {ours}; "
        f"{len(missed)} only libgcov, {len(ours.covered - stock.covered)} only compactprof"
    )
    for source, number in sorted(missed):
        text = (build_git(LIBGCOV) / source).read_text(errors="replace").split("\n")[number - 1]
        print(f"only libgcov: {source}:{number}: {text.strip()}")
    # Some lines depend on timing.  One that libgcov reaches every time and we never do is lost.
    if missed:
        missed = (missed - _test(COMPACTPROF).covered) & _test(LIBGCOV).covered
    if missed or not stock.covered or ours.lines != stock.lines:
        raise Failure(f"{summary}; missed again in a second run: {sorted(missed)}")
    return summary
