"""Functions whose counts depend on which copy of some function ran, in a way no sum undoes."""

import re
from pathlib import Path

from workloads.process import Failure, run
from workloads.variants import PLAIN


def _profile_id(symbol: str) -> int:
    """GCC's id of a public function: 31 bits of a CRC of its name and terminator."""
    crc = 0
    for byte in symbol.encode() + b"\0":
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc & 0x7FFFFFFF or 1


def _defined_by_libstdcxx() -> set[str]:
    library = run(Path("/"), PLAIN.cxx, "-print-file-name=libstdc++.so").output.strip()
    symbols = run(Path("/"), "nm", "-D", "--defined-only", "-j", library).output.split()
    return {symbol.partition("@")[0] for symbol in symbols}


def _callees(build: Path) -> dict[str, set[str]]:
    """From the dumps of -fdump-ipa-cgraph.  An alias counts as calling its target."""
    callees: dict[str, set[str]] = {}
    for dump in build.rglob("*.cgraph"):
        called: set[str] = set()
        for line in dump.read_text(errors="replace").splitlines():
            if symbol := re.match(r"(\S+)/\d+ \(", line):
                called = callees.setdefault(symbol[1], set())
            elif line.startswith("  Calls:"):
                called.update(re.findall(r"(\S+)/\d+", line))
            elif line.startswith("  References:"):
                called.update(re.findall(r"(\S+)/\d+ \(alias\)", line))
    if not any(callees.values()):
        raise Failure(f"{build} holds no call graph")
    return callees


def free_to_differ(build: Path, of_several_shapes: set[int]) -> set[int]:
    """The profile ids of those, of extern templates, and of all that either calls.

    What libstdc++'s copy calls is uncounted, and one shape has inlined what another calls.
    """
    callees = _callees(build)
    reached: set[str] = set()
    new = _defined_by_libstdcxx() & callees.keys()
    new |= {symbol for symbol in callees if _profile_id(symbol) in of_several_shapes}
    while new:
        reached |= new
        new = {callee for caller in new for callee in callees.get(caller, ())} - reached
    return set(map(_profile_id, reached))
