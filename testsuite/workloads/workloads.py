"""The programs whose steady-state speed is measured."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import inputs
from .cache import cached, digest
from .sources import C_DIALECT, debian_source

PROGRAMS = Path(__file__).resolve().parent / "programs"
MULTIARCH = f"{os.uname().machine}-linux-gnu"


def own_source(name: str) -> Path:
    """A copy of a file in programs/.  Its path enters profile ids, so must not be a checkout's."""

    def copy(directory: Path) -> None:
        shutil.copy(PROGRAMS / name, directory)

    return cached(f"sources/own-{digest(name, (PROGRAMS / name).read_bytes())}", copy) / name


@dataclass(frozen=True)
class Workload:
    name: str
    # Files in programs/, then patterns in the Debian source package.
    own: tuple[str, ...] = ()
    package: str = ""
    patterns: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    prepare: str = ""
    # {tree} stands for that path; in arguments, {programs} and {input} do too.
    options: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    make_input: Callable[[Path], bytes] | None = None
    prints_times: bool = False
    # Never used for tuning, so that it shows whether gains are general.
    held_out: bool = False
    # Further options, without which two correct profilers would count differently.
    comparable: tuple[str, ...] = ()

    def tree(self) -> Path:
        return debian_source(self.package, self.prepare) if self.package else PROGRAMS

    def sources(self) -> list[Path]:
        found = (path for pattern in self.patterns for path in self.tree().glob(pattern))
        return [own_source(name) for name in self.own] + sorted(
            path for path in found if path.name not in self.excluded
        )

    @property
    def is_cxx(self) -> bool:
        return any(name.endswith(".cc") for name in self.own + self.patterns)

    def compile_options(self) -> list[str]:
        dialect = [C_DIALECT] if self.package and not self.is_cxx else []
        return [*dialect, *(option.format(tree=self.tree()) for option in self.options)]

    def run_arguments(self) -> list[str]:
        def write(directory: Path) -> None:
            if self.make_input:
                (directory / "input").write_bytes(self.make_input(self.tree()))

        data = cached(f"inputs/{self.name}", write) / "input"
        paths = {"programs": PROGRAMS, "input": data, "tree": self.tree()}
        return [word.format(**paths) for word in self.arguments]


ZSTD = Workload(
    "zstd",
    own=("zstd-round-trip.c",),
    package="libzstd",
    patterns=("lib/common/*.c", "lib/compress/*.c", "lib/decompress/*.c"),
    # Assembly is not instrumented, and a second copy for BMI2 only slows the build.
    options=(
        *("-I{tree}/lib", "-DZSTD_MULTITHREAD"),
        *("-DZSTD_DISABLE_ASM", "-DDYNAMIC_BMI2=0"),
    ),
    arguments=("{input}", "0"),
    make_input=inputs.source_text,
)
ZSTD_THREADED = replace(ZSTD, arguments=("{input}", "4"))

WORKLOADS = (
    Workload(
        "lua",
        package="lua5.4",
        patterns=("src/*.c",),
        excluded=("luac.c",),
        prepare="echo '#define DEB_HOST_MULTIARCH \"\"' >src/lua5.4-deb-multiarch.h",
        options=("-DLUA_USE_POSIX", "-Dluai_makeseed(L)=0"),
        arguments=("{programs}/mix.lua",),
        # This cache is indexed by address.
        comparable=("-DSTRCACHE_N=1", "-DSTRCACHE_M=2"),
    ),
    Workload(
        "sqlite",
        package="sqlite3",
        patterns=("sqlite3.c", "test/speedtest1.c"),
        prepare="./configure --disable-tcl; make sqlite3.c",
        options=("-I{tree}", "-DSQLITE_THREADSAFE=0", "-DSQLITE_OMIT_LOAD_EXTENSION"),
        arguments=("--memdb", "--size", "17"),
        prints_times=True,
    ),
    ZSTD,
    Workload("stl", own=("stl.cc",), options=("-std=c++17",)),
    Workload("numeric", own=("numeric.c",), options=("-O3",)),
    Workload(
        "expat",
        package="expat",
        patterns=("expat/lib/xml*.c", "expat/xmlwf/*.c"),
        excluded=("xmltok_impl.c", "xmltok_ns.c", "ct.c") + ("readfilemap.c", "win32filemap.c"),
        prepare="cmake -S expat -B configured;"
        "sed -i 's/define XML_DTD$/& 1/' configured/expat_config.h;"
        "sed -i 's/if (! parser) {/XML_SetHashSalt(parser, 1); &/' expat/xmlwf/xmlwf.c",
        options=("-I{tree}/configured", "-I{tree}/expat/lib"),
        arguments=("-n", *["{input}"] * 16),
        make_input=inputs.xml,
    ),
    Workload(
        "cmark",
        package="cmark",
        patterns=("src/*.c",),
        prepare="cmake -B configured",
        options=("-I{tree}/configured/src", "-DCMARK_STATIC_DEFINE", "-DNDEBUG"),
        arguments=("--smart", "--to", "commonmark", "{input}", "{input}"),
        make_input=inputs.markdown,
    ),
    Workload(
        "yaml",
        package="libyaml",
        patterns=("src/*.c", "tests/run-loader.c"),
        prepare="cmake -B configured",
        options=("-I{tree}/include", "-I{tree}/configured/include", "-DHAVE_CONFIG_H"),
        arguments=("{input}",) * 3,
        make_input=inputs.yaml,
    ),
    Workload(
        "pcre2",
        package="pcre2",
        patterns=("src/pcre2_*.c", "src/pcre2grep.c", "configured/pcre2_chartables.c"),
        excluded=tuple(
            f"pcre2_{name}.c"
            for name in "dftables fuzzsupport jit_match jit_misc jit_test printint ucptables".split()
        ),
        prepare="cmake -B configured -DPCRE2_SUPPORT_LIBZ=OFF -DPCRE2_SUPPORT_LIBBZ2=OFF",
        options=(
            "-I{tree}/configured",
            "-I{tree}/src",
            "-DHAVE_CONFIG_H",
            "-DPCRE2_CODE_UNIT_WIDTH=8",
        ),
        arguments=(
            *("-c", "-e", r"\b(\w+)\s+\1\b", "-e", r"(?i)(?:if|while|for)\s*\([^()]*\)\s*\w+;"),
            *("{input}", "{input}"),
        ),
        make_input=inputs.source_text,
    ),
    Workload(
        "bzip2",
        package="bzip2",
        patterns=("*.c",),
        excluded=("bzip2recover.c", "dlltest.c", "mk251.c", "spewG.c", "unzcrash.c"),
        arguments=("-c", "{input}"),
        make_input=inputs.xml,
    ),
    Workload(
        "perl",
        package="perl",
        # This makes miniperl: the whole interpreter, without the loader of extensions.
        patterns=("*.c",),
        excluded=("generate_uudmap.c", "malloc.c", "vutil.c"),
        # The installed perl's headers save running Configure.
        prepare='core=$(perl -MConfig -e "print \\$Config{archlibexp}")/CORE;'
        "cp $core/config.h $core/uudmap.h $core/bitcount.h $core/mg_data.h .;"
        'sed -i "/define HAS_CRYPT/d" config.h',
        options=(
            *("-DPERL_CORE", "-DPERL_IS_MINIPERL", "-DPERL_EXTERNAL_GLOB", "-D_GNU_SOURCE"),
            *("-DNO_HASH_SEED", "-DPERL_PERTURB_KEYS_DISABLED", "-D_REENTRANT"),
            *("-fwrapv", "-fno-strict-aliasing", "-w"),
        ),
        arguments=("{programs}/mix.pl",),
    ),
    Workload(
        "json",
        own=("json.cc",),
        package="nlohmann-json3",
        options=("-std=c++17", "-I{tree}/include", "-DNDEBUG"),
        arguments=("{input}",),
        make_input=inputs.json,
    ),
    Workload(
        "tcc",
        package="tcc",
        patterns=("tcc.c",),
        prepare="./configure; gcc -DC2STR conftest.c -o c2str; ./c2str include/tccdefs.h tccdefs_.h",
        options=("-fno-strict-aliasing", "-w"),
        # The compiler compiles itself, several times over.
        arguments=(
            *("-B{tree}", "-I{tree}/include", f"-I/usr/include/{MULTIARCH}", "-w", "-c"),
            *["{tree}/tcc.c"] * 8,
        ),
        # It compares heap addresses, which change if malloc and memset merge into calloc.
        comparable=("-fno-builtin-malloc",),
        held_out=True,
    ),
    Workload(
        "minisat",
        own=("satisfy.cc",),
        package="minisat2",
        patterns=("minisat/core/Solver.cc", "minisat/utils/Options.cc", "minisat/utils/System.cc"),
        options=("-std=gnu++98", "-I{tree}", "-DNDEBUG", "-w"),
        held_out=True,
    ),
)


def named(*names: str) -> list[Workload]:
    known = {workload.name: workload for workload in WORKLOADS}
    return [known[name] for name in names]


def spawning(kind: str, count: int) -> Workload:
    return Workload("spawn", own=("spawn.c",), arguments=(kind, str(count)))
