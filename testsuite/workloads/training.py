"""Run an instrumented build and get its .gcda files, from either profiler."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from .cache import scratch
from .process import Command, Word, run
from .variants import TOOL, Variant


def train(variant: Variant, build: Path, jobs: Iterable[Sequence[Word]], output: Path) -> None:
    """Run JOBS and leave .gcda files in OUTPUT, where they would have been in BUILD.

    Addresses and the length of the program's path are fixed, since some counts depend on them.
    """
    build = build.resolve()
    output.mkdir(parents=True, exist_ok=True)
    with scratch() as directory:
        settings = {"COMPACTPROF_FILE": f"{directory}/prof.bin"}
        if not variant.uses_plugin:
            settings = {"GCOV_PREFIX": f"{directory}/tree"}
        settings["LD_LIBRARY_PATH"] = str(build)
        for program, *arguments in jobs:
            (directory / "program").hardlink_to(program)
            Command(["setarch", "-R", "./program", *arguments], directory, settings).run()
            (directory / "program").unlink()
        if variant.uses_plugin:
            run(directory, TOOL, "convert", f"--prefix-map={build}={output}", "prof.bin")
        else:
            written = directory / "tree" / build.relative_to("/")
            shutil.copytree(written, output, dirs_exist_ok=True)
