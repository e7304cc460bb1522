"""Measured figures, and the file that keeps them."""

import json
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

MEAN = "geometric mean"


@dataclass(frozen=True)
class Figure:
    value: float
    spread: float = 0  # half the distance between the quartiles; 0 for one sample

    @staticmethod
    def of(samples: Sequence[float]) -> "Figure":
        if len(samples) < 2:
            return Figure(samples[0])
        low, median, high = statistics.quantiles(samples, n=4, method="inclusive")
        return Figure(median, (high - low) / 2)


# Figures by column: a variant, a tool or a quantity.
Line = dict[str, Figure]
# Lines by case: a workload, a program or a size.
Table = dict[str, Line]


def with_mean(table: Table) -> Table:
    """TABLE, then the geometric mean of each column that has no gap."""
    lines = list(table.values())
    if len(lines) < 2:
        return table
    mean = {
        column: Figure(statistics.geometric_mean(line[column].value for line in lines))
        for column in lines[0]
        if all(column in line for line in lines)
    }
    return table | {MEAN: mean}


@dataclass
class Results:
    machine: dict[str, str]
    tables: dict[str, Table]

    def add(self, table: str, case: str, line: Line) -> None:
        self.tables.setdefault(table, {}).setdefault(case, {}).update(line)

    def entries(self) -> Iterable[tuple[str, str, str, Figure]]:
        for name, table in self.tables.items():
            for case, line in table.items():
                for column, figure in line.items():
                    yield name, case, column, figure

    @staticmethod
    def load(path: Path) -> "Results":
        results = Results({}, {})
        if path.exists():
            saved = json.loads(path.read_text())
            results.machine = saved["machine"]
            for table, case, column, value, spread in saved["figures"]:
                results.add(table, case, {column: Figure(value, spread)})
        return results

    def save(self, path: Path) -> None:
        # One figure a line, so that a diff shows what was measured again.
        figures = ",\n".join(
            json.dumps([*place, round(figure.value, 4), round(figure.spread, 4)])
            for *place, figure in self.entries()
        )
        machine = json.dumps(self.machine, indent=1)
        path.write_text(f'{{"machine": {machine},\n"figures": [\n{figures}\n]}}\n')
