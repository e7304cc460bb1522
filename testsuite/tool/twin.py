"""Play seeded sequences of building, editing, running, killing, resetting, deleting and converting
on two copies of a project, one with the plugin and one with libgcov, and compare the .gcda files.

Where libgcov is wrong its copy is helped to the true count: it dumps before it is killed, and a
file is deleted before edited code first adds to it.
"""
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import gcda

STEPS = 30
PROGRAMS = {"a": ["a/main", "a/only", "lib/shared"], "b": ["b/main", "lib/shared"]}
UNITS = sorted({unit for units in PROGRAMS.values() for unit in units})
WOULD_LOSE_COUNTS = 3

DIE = """#include <signal.h>
void __gcov_dump (void);
void die (void)
{
#ifdef DUMP
  __gcov_dump ();
#endif
  raise (SIGKILL);
}
"""
MAIN = """#include <stdlib.h>
void die (void);
int main (int argc, char **argv)
{{
  int own (int), shared (int), only (int);
  for (int i = 0; i < atoi (argv[1]); i++)
    own (i), shared (i){only};
  if (argc > 2)
    die ();
  return 0;
}}
"""


class Mismatch(Exception):
    pass


def source(unit: str, version: int) -> str:
    """Versions 0 to 2 have one shape, and 3 to 5 another."""
    name = "own" if unit.endswith("main") else Path(unit).name
    extra = "  if (i == 1)\n    return 7;\n" if version >= 3 else ""
    text = f"int {name} (int i)\n{{\n{extra}  if (i % {2 + version % 3})\n    return 1;\n  return 0;\n}}\n"
    return MAIN.format(only=", only (i)" * (unit == "a/main")) + text if name == "own" else text


class Tree:
    def __init__(self, root: Path, flags: Sequence[str], from_top: bool) -> None:
        self.root, self.flags, self.from_top = root, flags, from_top
        for unit in UNITS:
            (root / unit).parent.mkdir(parents=True, exist_ok=True)
        (root / "die.c").write_text(DIE)
        self.call([os.environ["CC"], "-c", "die.c", *([] if flags else ["-DDUMP"])])

    def call(self, words: Sequence[str], allowed: Sequence[int] = (0,), where: str = ".") -> int:
        done = subprocess.run(words, cwd=self.root / where, capture_output=True, text=True)
        if done.returncode not in allowed:
            raise Mismatch(f"status {done.returncode} from {words}: {done.stderr}")
        return done.returncode

    def compile(self, unit: str, text: str) -> None:
        """Compiling in each directory gives each program a profile of its own."""
        (self.root / f"{unit}.c").write_text(text)
        where, name = (".", unit) if self.from_top else os.path.split(unit)
        self.call([os.environ["CC"], *self.flags, "--coverage", "-c", f"{name}.c", "-o", f"{name}.o"],
                  where=where)

    def link(self, program: str) -> None:
        objects = [f"{unit}.o" for unit in PROGRAMS[program]]
        self.call([os.environ["CC"], "--coverage", *objects, "die.o", "-o", f"{program}/app"])

    def delete(self, units: Sequence[str]) -> None:
        for unit in units:
            (self.root / f"{unit}.gcda").unlink(missing_ok=True)

    def counts(self) -> dict[str, object]:
        units = {str(path.relative_to(self.root)): gcda.read(str(path))
                 for path in self.root.rglob("*.gcda")}
        return {name: (unit.header["runs"], [function.counters for function in unit.functions])
                for name, unit in units.items()}


def zero(directory: str) -> str:
    """What lcov -z does, in a fraction of its time."""
    return f"find {directory} \\( -name '*.da' -o -name '*.gcda' \\) -type f -delete"


class Game:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.log: list[str] = []
        home = Path(f"seed-{seed}").resolve()
        self.twin = Tree(home / "libgcov", [], seed % 2 == 0)
        self.ours = Tree(home / "ours", [os.environ["PLUGIN"]], seed % 2 == 0)
        self.versions = dict.fromkeys(UNITS, 0)
        self.counted = dict(self.versions)  # the version that each file has counts of
        self.has_runs = False  # in the profiles, since the last reset
        self.has_unkept_runs = False  # from "compactprof run"
        self.build(UNITS)

    def build(self, units: Sequence[str]) -> None:
        for tree in self.twin, self.ours:
            for unit in units:
                tree.compile(unit, source(unit, self.versions[unit]))
            for program, linked in PROGRAMS.items():
                if set(linked) & set(units):
                    tree.link(program)

    def program_line(self) -> str:
        """A shell command that runs a program, after the twin has had its help."""
        program = self.random.choice(list(PROGRAMS))
        edited = [unit for unit in PROGRAMS[program] if self.counted[unit] != self.versions[unit]]
        self.counted |= {unit: self.versions[unit] for unit in edited}
        line = "".join(f"$TWIN_RM {unit}.gcda; " for unit in edited)
        line += f"$RUN {program}/app {self.random.randrange(1, 9)}"
        return line + (" die || true" if self.random.random() < 0.25 else "")

    def shell(self, line: str, wrapper: Sequence[str] = ()) -> None:
        self.log.append(" ".join([*wrapper[1:], line]))
        self.twin.call(["sh", "-ec", f"TWIN_RM='rm -f'; {line}"])
        self.ours.call([*wrapper, "sh", "-ec", f"TWIN_RM=:; {line}"])

    def compare(self) -> None:
        want, got = self.twin.counts(), self.ours.counts()
        if got != want:
            raise Mismatch(f"libgcov has {sorted(want.items())}, and we {sorted(got.items())}")

    def execute(self) -> None:
        self.shell(self.program_line())
        self.has_runs = True

    def edit(self) -> None:
        unit = self.random.choice(UNITS)
        # GCC 11's libgcov discards a file even if the code that was recompiled is the same.
        unchanged = self.random.random() < 0.3
        self.versions[unit] = self.versions[unit] if unchanged else self.random.randrange(6)
        if self.versions[unit] == self.counted[unit] and os.environ["GCC_MAJOR"] == "11":
            self.versions[unit] = (self.counted[unit] + 1) % 6
        self.log.append(f"build version {self.versions[unit]} of {unit}")
        self.build([unit])

    def reset(self) -> None:
        self.shell(zero("."))
        self.has_runs = self.has_unkept_runs = False

    def convert(self) -> None:
        """It may stop only if there is nothing to convert, or to protect run's counts."""
        self.log.append("convert")
        allowed = [0] + [1] * (not self.has_runs)
        words = [os.environ["CONVERT"], "."]
        if self.ours.call(words, allowed + [WOULD_LOSE_COUNTS] * self.has_unkept_runs) == WOULD_LOSE_COUNTS:
            self.log.append("convert --add")
            self.ours.call([*words, "--add"], allowed)
        self.compare()

    def delete(self) -> None:
        """Only runs that were in a file can go with it, and only once there are newer ones."""
        self.convert()
        units = self.random.sample(UNITS, self.random.randint(1, len(UNITS)))
        self.shell(self.random.choice(["rm -f " + " ".join(f"{unit}.gcda" for unit in units),
                                       zero(os.path.dirname(units[0]))]))
        self.execute()

    def clean(self) -> None:
        """With no newer run, converting brings deleted files back."""
        self.convert()
        if self.has_runs and not self.has_unkept_runs:
            self.log.append("delete all of ours")
            self.ours.delete(UNITS)
            self.convert()

    def wrapped(self) -> None:
        """Without --add, "run" stands for a reset and the command."""
        self.convert()
        adds = self.random.random() < 0.4
        if not adds:
            self.twin.delete(UNITS)
            self.has_runs = False
        lines = [self.program_line()]
        for _ in range(self.random.randrange(4)):
            lines += self.random.choice([[], [zero(".")], ["rm -f lib/shared.gcda"],
                                         ["cat */*.gcda >/dev/null"]])
            lines.append(self.program_line())
        options = ["--add"] * adds + ["--eager"] * (self.random.random() < 0.2)
        self.shell("; ".join(lines), [os.environ["COMPACTPROF"], "run", *options])
        self.has_runs &= zero(".") not in lines and "rm -f lib/shared.gcda" not in lines
        self.has_unkept_runs = True
        self.compare()

    def play(self) -> None:
        steps: list[Callable[[], None]] = [self.execute, self.convert, self.edit, self.reset,
                                           self.delete, self.clean, self.wrapped]
        for step in self.random.choices(steps, weights=[8, 4, 4, 2, 2, 1, 2], k=STEPS):
            step()
        self.convert()


def main() -> None:
    first, _, last = sys.argv[1].partition("-")
    for seed in range(int(first), int(last or first) + 1):
        game = Game(seed)
        try:
            game.play()
        except Mismatch as mismatch:
            print(*game.log, mismatch, sep="\n")
            print(f"FAIL: seed {seed} gives libgcov's files")
        else:
            print(f"PASS: seed {seed} gives libgcov's files")
            shutil.rmtree(game.ours.root.parent)


if __name__ == "__main__":
    main()
