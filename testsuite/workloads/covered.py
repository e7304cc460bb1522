"""Large programs built for coverage, as their developers would: unoptimised."""

from dataclasses import replace
from pathlib import Path

from . import suites
from .cache import cached
from .process import Word
from .variants import COMPACTPROF, Variant


def for_coverage(profiler: Variant) -> Variant:
    return replace(profiler, options=("--coverage",))


def binutils(profiler: Variant = COMPACTPROF) -> Path:
    variant = for_coverage(profiler)

    def build(directory: Path) -> None:
        suites.configure_binutils(directory, variant.compiler, ["-O0", *variant.flags])
        suites.make_binutils(directory)

    return cached(f"binutils/coverage-{variant.build_name()}", build)


def googletest(profiler: Variant = COMPACTPROF) -> Path:
    return suites.googletest(for_coverage(profiler), ["-O0"])


def binutils_jobs() -> list[list[Word]]:
    tools, sample = binutils() / "binutils", suites.sample_object()
    return [
        [tools / "nm-new", sample],
        [tools / "objdump", "-dr", sample],
        [tools / "readelf", "-a", sample],
        [tools.parent / "gas/as-new", sample.with_suffix(".s"), "-o", "out.o"],
    ]


def googletest_jobs() -> list[list[Word]]:
    return [[googletest() / sample] for sample in suites.GOOGLETEST_SAMPLES]
