"""Build a workload for one variant, as a program, with LTO or as a shared library."""

from collections.abc import Sequence
from pathlib import Path

from .cache import cached
from .process import Command, Word, run, run_all
from .training import train
from .variants import PLAIN, Variant
from .workloads import PROGRAMS, Workload

MODES = {
    "default": ["-O2"],
    "o0": ["-O0"],
    "lto": ["-O2", "-flto"],
    "shared": ["-O2", "-fPIC"],
    "o3-lto": ["-O3", "-flto=auto"],
}


def compile_and_link(
    workload: Workload, variant: Variant, options: Sequence[str], directory: Path
) -> None:
    """Make DIRECTORY/program, with the diagnostics in build.log.

    Objects have relative names, so that profile ids do not depend on DIRECTORY.
    """
    sources = workload.sources()
    driver = variant.cxx if workload.is_cxx else variant.compiler
    compiler = [driver, *options, *workload.compile_options(), *variant.flags]
    objects = [f"{source.stem}.o" for source in sources]
    steps = run_all(
        Command([*compiler, "-c", source, "-o", name], directory)
        for source, name in zip(sources, objects)
    )
    if "-fPIC" in options:
        # The whole workload, main included, goes into the library.
        steps.append(run(directory, *compiler, "-shared", *objects, "-o", "libwork.so"))
        objects = ["-L.", "-lwork", "-Wl,-rpath,$ORIGIN"]
    steps.append(run(directory, *compiler, *objects, "-lm", "-o", "program"))
    (directory / "build.log").write_text("".join(step.output for step in steps))


def build(workload: Workload, variant: Variant, mode: str = "default") -> Path:
    def fill(directory: Path) -> None:
        compile_and_link(workload, variant, MODES[mode], directory)

    name = variant.build_name(
        MODES[mode],
        workload.options,
        workload.patterns,
        [(PROGRAMS / name).read_bytes() for name in workload.own],
    )
    return cached(f"{workload.name}/{mode}-{name}", fill)


def invocation(workload: Workload, variant: Variant, mode: str = "default") -> list[Word]:
    return [build(workload, variant, mode) / "program", *workload.run_arguments()]


def optimised(workload: Workload, profiler: Variant, mode: str = "default") -> Path:
    """The -fprofile-use build from one run of PROFILER's build."""
    instrumented = build(workload, profiler, mode)

    def fill(directory: Path) -> None:
        train(profiler, instrumented, [invocation(workload, profiler, mode)], directory)
        compile_and_link(workload, PLAIN, [*MODES[mode], "-fprofile-use"], directory)

    return cached(f"{workload.name}/use-{instrumented.name}", fill)
