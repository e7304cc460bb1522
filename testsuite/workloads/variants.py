"""The ways to build and run a program: plain, or with one of the profilers."""

import hashlib
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from .cache import cached, digest
from .process import Command, Failure, Word, run

PRODUCT = Path(os.environ.get("BENCH_PRODUCT", "build")).resolve()
TOOL = PRODUCT / "compactprof"
GCC = os.environ.get("GCC", "gcc")
GCOV = GCC.replace("gcc", "gcov")
CLANG = os.environ.get("CLANG", "clang-22")
LLVM_PROFDATA = CLANG.replace("clang", "llvm-profdata")


@cache
def compiler_version(compiler: str) -> str:
    return run(Path("/"), compiler, "--version").output.splitlines()[0]


@cache
def plugin() -> Path:
    """A copy of the plugin, named by its contents, so that builds follow it."""
    original = PRODUCT / "compactprof.so"
    if not original.exists():
        raise Failure(f"{original} is missing; run 'make'")
    name = hashlib.sha256(original.read_bytes()).hexdigest()[:8]

    def copy(directory: Path) -> None:
        shutil.copy(original, directory)

    return cached(f"plugins/{name}", copy) / original.name


@dataclass(frozen=True)
class Variant:
    name: str
    compiler: str
    options: tuple[str, ...] = ()
    uses_plugin: bool = False
    # Set at run time, after {} is replaced by the directory for profiles.
    variables: Mapping[str, str] = field(default_factory=dict)
    # Variants that differ only at run time share the builds of the one named here.
    built_as: str = ""

    @property
    def cxx(self) -> str:
        head, name = os.path.split(self.compiler)
        return os.path.join(head, name.replace("clang", "clang++").replace("gcc", "g++"))

    @property
    def flags(self) -> list[str]:
        loading = [f"-fplugin={plugin()}"] if self.uses_plugin else []
        return [*loading, *self.options]

    @property
    def baseline(self) -> "Variant":
        return PLAIN_CLANG if self.compiler == CLANG else PLAIN

    def build_name(self, *recipe: object) -> str:
        key = digest(compiler_version(self.compiler), self.flags, recipe)
        return f"{self.built_as or self.name}-{key}"

    def command(self, words: Sequence[Word], scratch: Path) -> Command:
        """WORDS, run in and profiled to this variant's own folder of SCRATCH."""
        directory = scratch / self.name
        directory.mkdir(parents=True, exist_ok=True)
        settings = {name: v.format(directory) for name, v in self.variables.items()}
        return Command(words, directory, settings)


PLAIN = Variant("plain", GCC)
PLAIN_CLANG = Variant("plain-clang", CLANG)
LIBGCOV = Variant(
    "libgcov",
    GCC,
    ("-fprofile-generate", "-fprofile-update=single"),
    variables={"GCOV_PREFIX": "{}"},
)
LIBGCOV_ATOMIC = replace(
    LIBGCOV,
    name="libgcov-atomic",
    options=("-fprofile-generate", "-fprofile-update=atomic"),
)
CLANG_PGO = Variant(
    "clang",
    CLANG,
    ("-fprofile-generate",),
    variables={"LLVM_PROFILE_FILE": "{}/%m.profraw"},
)
COMPACTPROF = Variant(
    "compactprof",
    GCC,
    ("-fprofile-generate",),
    uses_plugin=True,
    variables={"COMPACTPROF_FILE": "{}/prof.bin"},
)
COMPACTPROF_ATOMIC = replace(
    COMPACTPROF,
    name="compactprof-atomic",
    options=("-fprofile-generate", "-fplugin-arg-compactprof-update=atomic"),
)
COMPACTPROF_NO_FIBERS = replace(
    COMPACTPROF,
    name="compactprof-no-fibers",
    options=("-fprofile-generate", "-fplugin-arg-compactprof-fibers=no"),
)
COMPACTPROF_IN_MEMORY = replace(
    COMPACTPROF,
    name="compactprof-in-memory",
    variables={**COMPACTPROF.variables, "COMPACTPROF_CONTINUOUS": "0"},
    built_as=COMPACTPROF.name,
)

PROFILERS = (
    LIBGCOV,
    LIBGCOV_ATOMIC,
    CLANG_PGO,
    COMPACTPROF,
    COMPACTPROF_NO_FIBERS,
    COMPACTPROF_ATOMIC,
    COMPACTPROF_IN_MEMORY,
)


def with_baselines(variants: Sequence[Variant]) -> list[Variant]:
    baselines = {variant.baseline.name: variant.baseline for variant in variants}
    return [*baselines.values(), *variants]
