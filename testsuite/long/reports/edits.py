"""After an edit to cmark, every test whose result changes is among those that "tests --diff" names.

The tests are the examples of the CommonMark specification.  The edits are the hunks by which
GitHub's fork differs from it, each taken alone, and then seeded mutations.
"""

import random
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from signal import SIGABRT, SIGKILL, SIGXCPU
from statistics import median

from workloads.cache import scratch
from workloads.covered import for_coverage
from workloads.process import ENVIRONMENT, Command, Failure, Word, run
from workloads.sources import debian_source
from workloads.variants import COMPACTPROF, GCC, PLAIN, TOOL

LEAST_EDITS = 10
MUTATIONS = 60
SECONDS_PER_TEST = 1
MOST_HANGS = 5
EDITED = """blocks.c buffer.c cmark_ctype.c houdini_href_e.c houdini_html_e.c houdini_html_u.c
    html.c inlines.c iterator.c node.c references.c utf8.c chunk.h""".split()
SUBSTITUTIONS = [
    ("==", "!="),
    ("&&", "||"),
    (r"\|\|", "&&"),
    (r"\bbreak;", ""),
    (r"\b1\b", "0"),
    (r"\b0\b", "1"),
    (r"\btrue\b", "false"),
    (r"\belse if\b", "if"),
    (r"^(#define \w+) \d+", r"\1 2"),
    (r"case '.'", "case 'e'"),
    (r"^\s+\w[^;{}]*;$", ""),
]

Result = tuple[int, bytes]


@dataclass(frozen=True)
class Edit:
    file: str
    lines: list[str]


def _source() -> Path:
    return debian_source("cmark", "cmake -B configured")


def _lines(tree: Path, file: str) -> list[str]:
    return (tree / "src" / file).read_text().splitlines(keepends=True)


def _examples() -> dict[str, str]:
    return {
        f"{name}:{number}": text.replace("→", "\t")
        for name in ("spec", "smart_punct", "regression")
        for whole in [(_source() / f"test/{name}.txt").read_text()]
        for number, text in enumerate(re.findall(r"(?ms)^`{32} example\n(.*?)^\.$", whole), 1)
    }


def _build(directory: Path, sources: Iterable[Path], *flags: Word) -> bool:
    options = [f"-I{_source()}/configured/src", "-DCMARK_STATIC_DEFINE", "-DNDEBUG", "-O0", *flags]
    if Command([GCC, *options, "-c", *sources], directory).run(check=False).status:
        return False
    link = Command([GCC, *flags, *sorted(directory.glob("*.o")), "-o", "cmark"], directory)
    return link.run(check=False).status == 0


def _test(directory: Path, examples: dict[str, str]) -> dict[str, Result]:
    """The rest are not run once several have run out of time or memory."""
    results: dict[str, Result] = {}
    hangs = 0
    for name, text in examples.items():
        words = ["./cmark", "--unsafe", *["--smart"] * name.startswith("smart")]
        done = subprocess.run(
            ["prlimit", f"--cpu={SECONDS_PER_TEST}", "--as=200000000", "--core=0", *words],
            cwd=directory,
            env=ENVIRONMENT | {"COMPACTPROF_LABEL": name},
            input=text.encode(),
            capture_output=True,
            check=False,
        )
        results[name] = done.returncode, done.stdout
        hangs += done.returncode in (-SIGABRT, -SIGKILL, -SIGXCPU)
        if hangs == MOST_HANGS:
            break
    return results


def _results_after(edit: Edit, plain: Path, examples: dict[str, str]) -> dict[str, Result] | None:
    """None if the edit does not build by itself."""
    edited = plain.with_name("edited")
    shutil.rmtree(edited, ignore_errors=True)
    shutil.copytree(plain, edited)
    path = edited / "src" / edit.file
    path.write_text("".join(edit.lines))
    sources = [path] if path.suffix == ".c" else sorted(edited.glob("src/*.c"))
    builds = _build(edited, sources, "-Werror=implicit-function-declaration")
    return _test(edited, examples) if builds else None


def _selected(edit: Edit, trained: Path) -> set[str]:
    names = f"src/{edit.file}", f"src/{edit.file}"
    patch = unified_diff(_lines(trained, edit.file), edit.lines, *names)
    (trained / "edit.patch").write_text("".join(patch))
    return set(run(trained, TOOL, "tests", "-q", "--diff", "edit.patch").output.split())


def _check(edits: Iterable[Edit]) -> str:
    examples = _examples()
    shares, built = [], 0
    with scratch() as directory:
        plain, trained = directory / "plain", directory / "trained"
        for tree, flags in (plain, PLAIN.flags), (trained, for_coverage(COMPACTPROF).flags):
            shutil.copytree(_source() / "src", tree / "src")
            if not _build(tree, sorted(tree.glob("src/*.c")), *flags):
                raise Failure("cmark does not build")
        before = _test(trained, examples)
        if before != _test(plain, examples):
            raise Failure("cmark's results depend on the instrumentation")
        for edit in edits:
            after = _results_after(edit, plain, examples)
            built += after is not None
            changed = {name for name, result in (after or {}).items() if result != before[name]}
            if not changed:
                continue
            selected = _selected(edit, trained)
            if changed - selected:
                patch = (trained / "edit.patch").read_text()
                raise Failure(f"{sorted(changed - selected)} are not named for\n{patch}")
            shares.append(len(selected) / len(examples))
    if len(shares) < LEAST_EDITS:
        raise Failure(f"only {len(shares)} of {built} edits change a result")
    return (
        f"{len(shares)} of {built} edits change some of {len(examples)} results, all of them named; "
        f"{min(shares):.0%} to {max(shares):.0%} are selected, median {median(shares):.0%}"
    )


def _hunks_of_fork() -> Iterator[Edit]:
    for file in EDITED:
        ours, theirs = _lines(_source(), file), _lines(debian_source("cmark-gfm"), file)
        for hunk in SequenceMatcher(None, ours, theirs, autojunk=False).get_grouped_opcodes(3):
            (_, start, _, their_start, _), (_, _, end, _, their_end) = hunk[0], hunk[-1]
            yield Edit(file, ours[:start] + theirs[their_start:their_end] + ours[end:])


def _mutated() -> Iterator[Edit]:
    chance = random.Random(1)
    lines = {file: _lines(_source(), file) for file in EDITED}
    for turn in range(MUTATIONS):
        old, new = SUBSTITUTIONS[turn % len(SUBSTITUTIONS)]
        file, at = chance.choice(
            [(f, i) for f in EDITED for i, line in enumerate(lines[f]) if re.search(old, line)]
        )
        mutant = re.sub(old, new, lines[file][at], count=1)
        yield Edit(file, [*lines[file][:at], mutant, *lines[file][at + 1 :]])


def upstream_edits() -> str:
    return _check(_hunks_of_fork())


def mutations() -> str:
    return _check(_mutated())
