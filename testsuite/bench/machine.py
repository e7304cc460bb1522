"""The machine that measures: what it is, which CPU runs the job, and what else is running."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workloads.variants import CLANG, GCC, compiler_version

# In CPUs kept busy by others.
IDLE_LOAD = 0.1


def describe() -> dict[str, str]:
    # A virtual machine may give several generations of processor one name.
    fields = r"cpu family\s*: (\d+)\nmodel\s*: (\d+)\nmodel name\s*: (.*)"
    found = re.findall(fields, Path("/proc/cpuinfo").read_text())
    processor = [f"{name} (family {family}, model {model})" for family, model, name in found]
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


@contextmanager
def pinned() -> Iterator[None]:
    """Keep this process and its children on the last CPU; the first takes most interrupts."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _seconds_of_others() -> float:
    # System time is left out, since kernel threads write back files on our behalf.
    user, nice, *_, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    own = os.times()
    return (user + nice + stolen) / os.sysconf("SC_CLK_TCK") - own.user - own.children_user


class Load:
    """How many CPUs other programs and the hypervisor have kept busy since this was made."""

    def __init__(self) -> None:
        self._start, self._seconds = time.monotonic(), _seconds_of_others()

    def average(self) -> float:
        # The kernel counts in ticks, which are too coarse for less than a second.
        time.sleep(max(0, self._start + 1 - time.monotonic()))
        return (_seconds_of_others() - self._seconds) / (time.monotonic() - self._start)
