"""Compare the profiles of optimised C++, where inlining decides which copy of a function runs.

Each function is summed over the units that have a copy.  Left out are only the extern templates
that libstdc++ defines, which count when they are inlined and not when the library's copy runs.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path

import gcda
from compare_gcda import counters_agree, differences
from workloads.process import run
from workloads.variants import PLAIN

# Profile id and CFG checksum.  Copies of other shapes, from other options, stay apart.
Key = tuple[int, int]
Counters = dict[str, list[int]]


def _profile_id(symbol: str) -> int:
    """GCC's id of a public function: 31 bits of a CRC of its name and terminator."""
    crc = 0
    for byte in symbol.encode() + b"\0":
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc & 0x7FFFFFFF or 1


def _defined_by_libstdcxx() -> set[int]:
    library = run(Path("/"), PLAIN.cxx, "-print-file-name=libstdc++.so").output.strip()
    symbols = run(Path("/"), "nm", "-D", "--defined-only", "-j", library).output.split()
    return {_profile_id(symbol.partition("@")[0]) for symbol in symbols}


def _summed_sites(copies: list[list[int]]) -> list[int]:
    flat = []
    for sites in zip(*map(gcda.sites, copies)):
        pairs = sum((Counter(site.pairs) for site in sites), Counter[int]())
        kept = pairs.most_common(gcda.MOST_PAIRS)
        flat += [sum(abs(site.total) for site in sites), len(kept)]
        flat += [word for pair in kept for word in pair]
    return flat


def _summed(kind: str, copies: list[list[int]]) -> list[int]:
    if kind in gcda.TOP_KINDS:
        return _summed_sites(copies)
    if kind in ("ior", "first-run"):
        return [reduce(or_, column) for column in zip(*copies)]
    return [sum(column) for column in zip(*copies)]


def _functions(units: dict[Path, gcda.Unit]) -> dict[Key, Counters]:
    copies: dict[Key, dict[str, list[list[int]]]] = {}
    for unit in units.values():
        for function in unit.functions:
            kinds = copies.setdefault((function.identity[0], function.identity[2]), {})
            for kind, values in function.counters.items():
                if values:
                    kinds.setdefault(kind, []).append(values)
    return {key: {k: _summed(k, c) for k, c in kinds.items()} for key, kinds in copies.items()}


def _read(tree: Path) -> dict[Path, gcda.Unit]:
    return {path.relative_to(tree): gcda.read(str(path)) for path in tree.rglob("*.gcda")}


def differences_of_sums(want_tree: Path, got_tree: Path) -> Iterator[str]:
    want_units, got_units = _read(want_tree), _read(got_tree)
    if want_units.keys() != got_units.keys():
        yield f"only one tree has {sorted(map(str, want_units.keys() ^ got_units.keys()))}"
        return
    for name, unit in want_units.items():
        # sum_max is the largest counter of any one copy.
        yield from (
            f"{name}: {text}"
            for text in differences(unit, got_units[name], ignored=[*gcda.KINDS, "sum_max"])
        )

    want, got, left_out = _functions(want_units), _functions(got_units), _defined_by_libstdcxx()
    compared = [key for key in want if key in got and key[0] not in left_out]
    if not any(any(want[key]["arcs"]) for key in compared):
        yield "no function ran"
    for key in compared:
        for kind, values in want[key].items():
            if not counters_agree(kind, values, got[key][kind], address_mask=0):
                yield f"ident {key[0]} {kind}:\n  got  {got[key][kind][:80]}\n  want {values[:80]}"
