"""Write saved figures into the manual."""

import os
import re
from pathlib import Path

from . import chart, tables, targets
from .figures import Results
from workloads.variants import CLANG, GCC, compiler_version

HERE = Path(__file__).resolve().parent
SAVED = HERE / "results.json"
DOC = HERE.parents[1] / "doc"


def describe_machine() -> dict[str, str]:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = os.uname()
    kernel = ".".join(system.release.split(".")[:2])
    hardware = [*processor[:1], system.machine, f"{os.cpu_count()} CPUs", f"{memory:.0f} GiB"]
    return {
        "Hardware": ", ".join(hardware),
        "Kernel": f"{system.sysname} {kernel}",
        "GCC": compiler_version(GCC),
        "clang": compiler_version(CLANG),
    }


def write_manual(results: Results) -> None:
    """Refill each <!-- NAME --> ... <!-- end --> of the page, and redraw the chart."""
    blocks = {name: tables.render(name, table) for name, table in results.tables.items()}
    blocks["targets"] = targets.render(results)
    blocks["machine"] = "".join(f"- {k}: {text}\n" for k, text in results.machine.items())

    def refill(match: re.Match[str]) -> str:
        block = blocks.get(match[1], "Not measured.\n")
        return f"<!-- {match[1]} -->\n{block}\n<!-- end -->"

    page = DOC / "performance.md"
    page.write_text(re.sub(r"(?s)<!-- (\w+) -->.*?<!-- end -->", refill, page.read_text()))
    if "steady" in results.tables:
        (DOC / "overhead.svg").write_text(chart.render(results.tables["steady"]))
