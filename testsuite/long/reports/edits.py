"""After an edit to cmark, every test whose result changes is among those that "tests --diff" names.

The tests are the examples of the CommonMark specification, in each output format by turns.  The
edits are the hunks by which GitHub's fork differs from it, each taken alone,
and then seeded mutations.
"""

import random
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff
from filecmp import cmp
from pathlib import Path
from statistics import median

from workloads.cache import scratch
from workloads.covered import for_coverage
from workloads.process import Command, Failure, Word, run
from workloads.sources import debian_source
from workloads.variants import COMPACTPROF, GCC, PLAIN, TOOL

LEAST_EDITS = 10
MUTATIONS = 44
MOST_KILLS = 3
END = "=end-of-test="
FORMATS = ["--unsafe", "-t commonmark --width 20", "-t xml --sourcepos", "-t latex", "-t man"]
EDITED = """blocks.c buffer.c cmark_ctype.c houdini_href_e.c houdini_html_e.c houdini_html_u.c
    html.c inlines.c iterator.c node.c references.c utf8.c commonmark.c latex.c man.c
    render.c xml.c""".split()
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


@dataclass(frozen=True)
class Edit:
    file: str
    lines: list[str]


def _source() -> Path:
    return debian_source("cmark", "cmake -B configured")


def _lines(tree: Path, file: str) -> list[str]:
    return (tree / "src" / file).read_text().splitlines(keepends=True)


def _write_examples(directory: Path) -> dict[str, str]:
    """Each test's name is that of its input.  The result gives their options."""
    directory.mkdir()
    options = {}
    for source in "spec", "smart_punct", "regression":
        whole = (_source() / f"test/{source}.txt").read_text()
        for number, text in enumerate(re.findall(r"(?ms)^`{32} example\n(.*?)^\.$", whole), 1):
            name = f"{source}-{number}"
            (directory / name).write_text(text.replace("→", "\t"))
            options[name] = FORMATS[number % len(FORMATS)] + " --smart" * ("smart" in source)
    return options


def _build(directory: Path, sources: Iterable[Path], *flags: Word) -> bool:
    options = [f"-I{_source()}/configured/src", "-DCMARK_STATIC_DEFINE", "-DNDEBUG", "-O0", *flags]
    if Command([GCC, *options, "-c", *sources], directory).run(check=False).status:
        return False
    link = Command([GCC, *flags, *sorted(directory.glob("*.o")), "-o", "cmark"], directory)
    return link.run(check=False).status == 0


def _test(directory: Path, examples: dict[str, str]) -> dict[str, bytes]:
    """Each test's output and status.  The rest are not run once several have been killed."""
    script = [f"ulimit -t 1; ulimit -v 200000; ulimit -c 0; left={MOST_KILLS}"]
    for name, options in examples.items():
        script.append(
            f"COMPACTPROF_LABEL={name} ./cmark {options} ../examples/{name}; status=$?; "
            f"echo $status{END}; [ $status -lt 128 ] || [ $((left -= 1)) -gt 0 ] || exit 0"
        )
    (directory / "test.sh").write_text("\n".join(script))
    run(directory, "sh", "-c", "sh test.sh >results 2>errors")
    return dict(zip(examples, (directory / "results").read_bytes().split(END.encode())[:-1]))


def _results_after(edit: Edit, plain: Path, examples: dict[str, str]) -> dict[str, bytes] | None:
    """None if the edit does not build by itself, or makes no difference to the program."""
    edited = plain.with_name("edited")
    shutil.rmtree(edited, ignore_errors=True)
    shutil.copytree(plain, edited)
    path = edited / "src" / edit.file
    path.write_text("".join(edit.lines))
    if not _build(edited, [path], "-Werror=implicit-function-declaration"):
        return None
    return None if cmp(plain / "cmark", edited / "cmark", False) else _test(edited, examples)


def _selected(edit: Edit, trained: Path) -> set[str]:
    names = f"src/{edit.file}", f"src/{edit.file}"
    patch = unified_diff(_lines(trained, edit.file), edit.lines, *names)
    (trained / "edit.patch").write_text("".join(patch))
    return set(run(trained, TOOL, "tests", "-q", "--diff", "edit.patch").output.split())


def _check(edits: Iterable[Edit]) -> str:
    shares, built = [], 0
    with scratch() as directory:
        examples = _write_examples(directory / "examples")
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
        f"{len(shares)} of {built} edits change some of {len(examples)} results, all named; "
        f"{min(shares):.0%} to {max(shares):.0%} are selected, median {median(shares):.0%}"
    )


def _hunks_of_fork() -> Iterator[Edit]:
    """Those that use a name which only the fork has would not build."""
    known = {
        w for path in _source().glob("src/*.[ch]") for w in re.findall(r"\w+", path.read_text())
    }
    for file in EDITED:
        ours, theirs = _lines(_source(), file), _lines(debian_source("cmark-gfm"), file)
        for hunk in SequenceMatcher(None, ours, theirs, autojunk=False).get_grouped_opcodes(1):
            (_, start, _, their_start, _), (_, _, end, _, their_end) = hunk[0], hunk[-1]
            added = theirs[their_start:their_end]
            if known.issuperset(re.findall(r"\b[A-Za-z]\w*_\w+", "".join(added))):
                yield Edit(file, ours[:start] + added + ours[end:])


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
