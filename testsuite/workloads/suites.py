"""Large programs, built by their own build systems with only compiler and flags set."""

from collections.abc import Sequence
from pathlib import Path

from .cache import cached
from .process import JOBS, Word, run
from .sources import C_DIALECT, installed_source
from .variants import Variant


def binutils_source() -> Path:
    def unpack(directory: Path) -> None:
        archive = installed_source("binutils-source", "binutils/binutils-*.tar.xz")
        run(directory, "tar", "xf", archive, "--strip-components=1")

    return cached("sources/binutils", unpack)


def configure_binutils(directory: Path, compiler: str, flags: Sequence[str]) -> None:
    run(
        directory,
        binutils_source() / "configure",
        *("--enable-targets=all", "--disable-nls", "--disable-gprofng"),
        f"CC={compiler} {C_DIALECT}",
        f"CFLAGS={' '.join(flags)}",
    )
    run(directory, "make", f"-j{JOBS}", "configure-binutils", "configure-gas")


def make(directory: Path, *goals: str) -> None:
    log = run(directory, "make", f"-j{JOBS}", "-Otarget", *goals).output
    (directory / "build.log").write_text(log)


def make_binutils(directory: Path, *settings: str) -> None:
    make(directory, *settings, "MAKEINFO=true", "all-binutils", "all-gas")


def binutils(variant: Variant) -> Path:
    def build(directory: Path) -> None:
        configure_binutils(directory, variant.compiler, ["-O2", *variant.flags])
        make_binutils(directory)

    return cached(f"binutils/{variant.build_name()}", build)


def link_with_binutils(
    variant: Variant, libraries: Path, words: Sequence[Word], directory: Path
) -> None:
    """Make DIRECTORY/program, with every target of the build in LIBRARIES."""
    run(
        directory,
        *(variant.compiler, "-O2", *variant.flags, *words, "-o", "program"),
        *(f"-I{libraries}/bfd", f"-I{binutils_source()}/include"),
        *(libraries / f"{name}/lib{name}.a" for name in ("opcodes", "bfd")),
        libraries / "libsframe/.libs/libsframe.a",
        libraries / "libiberty/libiberty.a",
        libraries / "zlib/libz.a",
        "-lzstd",
    )


def sample_object() -> Path:
    """A small object file, with its assembly beside it."""

    def compile_sample(directory: Path) -> None:
        source = binutils_source() / "zlib/adler32.c"
        run(directory, "gcc", "-O2", "-S", source, "-o", "sample.s")
        run(directory, "gcc", "-c", "sample.s")

    return cached("inputs/binutils", compile_sample) / "sample.o"


BINUTILS_PROGRAMS = ("objdump", "nm", "as")


def binutils_job(variant: Variant, program: str) -> list[Word]:
    """A short run of one of BINUTILS_PROGRAMS."""
    build, sample = binutils(variant), sample_object()
    jobs: dict[str, list[Word]] = {
        "objdump": [build / "binutils/objdump", "-d", sample],
        "nm": [build / "binutils/nm-new", sample],
        "as": [build / "gas/as-new", sample.with_suffix(".s"), "-o", "out.o"],
    }
    return jobs[program]


GOOGLETEST_SAMPLES = [f"googletest/sample{n}_unittest" for n in (1, 2, 3, 5, 6)]


def googletest_source() -> Path:
    return installed_source("googletest", "googletest")


def make_googletest(directory: Path, variant: Variant, options: Sequence[str]) -> None:
    """The library and GOOGLETEST_SAMPLES."""
    run(
        directory,
        *("cmake", str(googletest_source()), "-DBUILD_GMOCK=OFF", "-Dgtest_build_samples=ON"),
        f"-DCMAKE_C_COMPILER={variant.compiler}",
        f"-DCMAKE_CXX_COMPILER={variant.cxx}",
        f"-DCMAKE_CXX_FLAGS={' '.join([*options, *variant.flags])}",
    )
    make(directory, *(Path(sample).name for sample in GOOGLETEST_SAMPLES))


def googletest(variant: Variant, options: Sequence[str]) -> Path:
    name = f"googletest/{variant.build_name(list(options))}"
    return cached(name, lambda directory: make_googletest(directory, variant, options))
