"""Raw samples, and the file that keeps them.  Every figure is worked out from these."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# One sample for each round, by column: a variant, a tool or a quantity.
Samples = Mapping[str, Sequence[float]]


@dataclass
class Results:
    machine: dict[str, str] = field(default_factory=dict)
    # By table, then by case: a workload, a program or a size.
    tables: dict[str, dict[str, Samples]] = field(default_factory=dict)

    def add(self, table: str, case: str, samples: Samples) -> None:
        cases = self.tables.setdefault(table, {})
        cases[case] = {**cases.get(case, {}), **samples}

    @staticmethod
    def load(path: Path) -> "Results":
        saved = json.loads(path.read_text())
        results = Results(saved["machine"])
        for table, case, column, samples in saved["samples"]:
            results.add(table, case, {column: samples})
        return results

    def save(self, path: Path) -> None:
        # One column a line, so that a diff shows what was measured again.
        lines = ",\n".join(
            json.dumps([table, case, column, [float(f"{sample:.5g}") for sample in taken]])
            for table, cases in self.tables.items()
            for case, samples in cases.items()
            for column, taken in samples.items()
        )
        machine = json.dumps(self.machine, indent=1)
        path.write_text(f'{{"machine": {machine},\n"samples": [\n{lines}\n]}}\n')
