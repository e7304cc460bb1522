"""Write saved figures into the manual."""

import re
from pathlib import Path

from . import chart, figures, tables, targets
from .results import Results

HERE = Path(__file__).resolve().parent
SAVED = HERE / "results.json"
DOC = HERE.parents[1] / "doc"


def write_manual(results: Results) -> None:
    """Refill each <!-- NAME --> ... <!-- end --> of the page, and redraw the chart."""
    worked_out = figures.work_out(results)
    blocks = {name: tables.render(table) for name, table in worked_out.items()}
    blocks["targets"] = targets.render(worked_out)
    blocks["machine"] = "".join(f"- {k}: {text}\n" for k, text in results.machine.items())

    def refill(match: re.Match[str]) -> str:
        block = blocks.get(match[1]) or "Not measured.\n"
        return f"<!-- {match[1]} -->\n{block}\n<!-- end -->"

    page = DOC / "performance.md"
    page.write_text(re.sub(r"(?s)<!-- (\w+) -->.*?<!-- end -->", refill, page.read_text()))
    if "steady" in results.tables:
        (DOC / "overhead.svg").write_text(chart.render(worked_out["steady"]))
