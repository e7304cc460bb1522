"""Figures as Markdown tables, which also read well on a terminal."""

from collections.abc import Sequence

from .estimate import Estimate
from .figures import HELD_OUT, Table


def markdown(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "".join(
        f"| {' | '.join(cell.ljust(w) for cell, w in zip(row, widths))} |\n" for row in ruled
    )


def cell(figure: Estimate) -> str:
    places = sum(abs(figure.value) < bound for bound in (0.01, 0.1, 10, 10, 100))
    interval = figure.interval()
    ends = f" ({interval[0]:,.{places}f} to {interval[1]:,.{places}f})" if interval else ""
    return f"{figure.value:,.{places}f}{ends}"


def render(table: Table) -> str:
    columns = list(dict.fromkeys(column for line in table.values() for column in line))
    rows = [
        [
            f"{case} (held out)" if case in HELD_OUT else case,
            *(cell(line[column]) if column in line else "" for column in columns),
        ]
        for case, line in table.items()
    ]
    return markdown([["", *columns], *rows])
