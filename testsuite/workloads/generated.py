"""Programs with as many units or libraries as a browser, of which a run touches little.

Every tenth unit runs two of its ten functions: 2% in all.  The units are small
and built at -O0, since the cost of starting and exiting is what they measure.
"""

from pathlib import Path

from .cache import cached
from .process import Command, run, run_all
from .variants import Variant

FUNCTIONS = 10
TRAINED_STEP = 10
TRAINED_FUNCTIONS = (2, 7)
UNITS_PER_COMMAND = 100
LIBRARIES = 100

SMALL, MEDIUM, LARGE = "1,200 units", "2,700 units", "12,000 units"
# SMALL is LARGE without its idle units, so both run the same code.
UNITS = {SMALL: range(0, 12000, TRAINED_STEP), MEDIUM: range(2700), LARGE: range(12000)}

FUNCTION = """\
int f{unit}_{number} (int x)
{{
  for (int i = 0; i < {number}; i++)
    x = x & 1 ? x + {unit} : x >> 1;
  return x > 99999 ? x - 99999 : x;
}}
"""


def _main_text(units: range) -> str:
    names = [
        f"f{unit}_{number}"
        for unit in units
        if unit % TRAINED_STEP == 0
        for number in TRAINED_FUNCTIONS
    ]
    return (
        "".join(f"int {name} (int);\n" for name in names)
        + "int main (void)\n{\n  int x = 1;\n"
        + "".join(f"  x = {name} (x);\n" for name in names)
        + "  return x < 0;\n}\n"
    )


def _write_sources(directory: Path) -> None:
    for unit in UNITS[LARGE]:
        functions = (FUNCTION.format(unit=unit, number=n) for n in range(FUNCTIONS))
        (directory / f"u{unit}.c").write_text("".join(functions))
    for units in UNITS.values():
        (directory / f"main{len(units)}.c").write_text(_main_text(units))


def invocation(variant: Variant, size: str) -> list[Path]:
    def build(directory: Path) -> None:
        sources = sorted(cached("sources/generated", _write_sources).glob("*.c"))
        compiler = [variant.compiler, *variant.flags]
        run_all(
            Command([*compiler, "-pipe", "-c", *sources[at:][:UNITS_PER_COMMAND]], directory)
            for at in range(0, len(sources), UNITS_PER_COMMAND)
        )
        for units in UNITS.values():
            objects = [f"main{len(units)}.o", *(f"u{unit}.o" for unit in units)]
            # GNU ld needs minutes for the 12,000 units of libgcov's build.
            run(directory, *compiler, "-fuse-ld=lld", *objects, "-o", f"program{len(units)}")
        for path in directory.glob("*.o"):
            path.unlink()

    built = cached(f"generated/{variant.build_name()}", build)
    return [built / f"program{len(UNITS[size])}"]


def with_libraries(variant: Variant) -> list[Path]:
    """A program that calls into LIBRARIES shared libraries of one unit each."""
    units = range(0, LIBRARIES * TRAINED_STEP, TRAINED_STEP)

    def build(directory: Path) -> None:
        sources = cached("sources/generated", _write_sources)
        compiler = [variant.compiler, *variant.flags]
        shared = [*compiler, "-fPIC", "-shared"]
        run_all(
            Command([*shared, sources / f"u{unit}.c", "-o", f"libu{unit}.so"], directory)
            for unit in units
        )
        (directory / "main.c").write_text(_main_text(units))
        libraries = ["-L.", "-Wl,-rpath,$ORIGIN", *(f"-lu{unit}" for unit in units)]
        run(directory, *compiler, "main.c", *libraries, "-o", "program")

    return [cached(f"libraries/{variant.build_name(LIBRARIES)}", build) / "program"]
