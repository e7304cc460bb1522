"""Large programs built for coverage, as their developers would: unoptimised."""

from dataclasses import replace
from pathlib import Path

from . import suites
from .cache import cached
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
