"""Run an instrumented build and get its .gcda files, from either profiler."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from .cache import scratch
from .process import Command, Word
from .variants import TOOL, Variant


def train(variant: Variant, build: Path, jobs: Iterable[Sequence[Word]], output: Path) -> None:
    """Run JOBS and leave .gcda files in OUTPUT, where they would have been in BUILD.

    Some counts depend on addresses, the program's path or the environment, so those are fixed.
    """
    build = build.resolve()
    settings = {"GCOV_PREFIX": "tree", "LD_LIBRARY_PATH": "build"}
    with scratch() as directory:
        (directory / "build").symlink_to(build)
        for program, *arguments in jobs:
            (directory / "program").hardlink_to(program)
            Command(["setarch", "-R", "./program", *arguments], directory, settings).run()
            (directory / "program").unlink()
        if variant.uses_plugin:
            found = sorted((directory / "tree").rglob("prof.bin"))
            Command([TOOL, "convert", *found], directory, settings).run()
        written = directory / "tree" / build.relative_to("/")
        profiles = shutil.ignore_patterns("prof.bin*")
        shutil.copytree(written, output, ignore=profiles, dirs_exist_ok=True)
