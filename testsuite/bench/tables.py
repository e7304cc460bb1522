"""Figures as Markdown tables, which also read well on a terminal."""

from collections.abc import Sequence

from .figures import Figure, Table, with_mean

TITLES = {
    "steady": "CPU time over the plain build's",
    "lto": "CPU time over the plain build's, with -flto",
    "shared": "CPU time over the plain build's, as -fPIC shared libraries",
    "threads": "Threads and forks: CPU time over the plain build's",
    "short": "CPU milliseconds added to a short process",
    "written": "Kilobytes written by a short process",
    "browser": "CPU milliseconds added to a very large process",
    "memory": "Peak resident megabytes",
    "build": "Compile time over the plain build's",
    "size": "Loaded size over the plain build's",
    "use": "CPU time of the -fprofile-use build over the plain build's",
    "convert": "Conversion (peer: the libgcov run that creates the same files)",
    "merge": "Merging",
    "commands": "Other commands, on 12,000 units",
}
AVERAGED = ("steady", "lto", "shared", "use")
RATIOS = (*AVERAGED, "threads")


def markdown(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "".join(
        f"| {' | '.join(cell.ljust(w) for cell, w in zip(row, widths))} |\n" for row in ruled
    )


def _cell(figure: Figure | None) -> str:
    if figure is None:
        return ""
    places = 2 if figure.value < 10 else 1 if figure.value < 100 else 0
    spread = f" ±{figure.spread:.{places}f}" if figure.spread else ""
    return f"{figure.value:,.{places}f}{spread}"


def render(name: str, table: Table) -> str:
    table = with_mean(table) if name in AVERAGED else table
    columns = list(dict.fromkeys(column for line in table.values() for column in line))
    rows = [[case, *(_cell(line.get(c)) for c in columns)] for case, line in table.items()]
    return markdown([["", *columns], *rows])
