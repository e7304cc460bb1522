"""Compare the profiles of optimised C++, where inlining decides which copy of a function runs.

Each function is summed over the units that have a copy.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path

import gcda
from compare_gcda import counters_agree, differences

# Profile id and CFG checksum.  Copies of other shapes, from other options, stay apart.
Key = tuple[int, int]
Counters = dict[str, list[int]]

SMALLEST_SHARE_COMPARED = 0.8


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


def of_several_shapes(tree: Path) -> set[int]:
    """The profile ids of functions whose copies cannot be summed."""
    shapes = Counter(ident for ident, _ in _functions(_read(tree)))
    return {ident for ident, count in shapes.items() if count > 1}


def differences_of_sums(want_tree: Path, got_tree: Path, left_out: set[int]) -> Iterator[str]:
    """LEFT_OUT holds the profile ids of functions whose counts are free."""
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

    want, got = _functions(want_units), _functions(got_units)
    compared = [key for key in want if key in got and key[0] not in left_out]
    ran = {key for key, counters in want.items() if any(counters["arcs"])}
    if len(ran.intersection(compared)) <= len(ran) * SMALLEST_SHARE_COMPARED:
        yield f"only {len(ran.intersection(compared))} of {len(ran)} functions that ran are compared"
    for key in compared:
        for kind, values in want[key].items():
            if not counters_agree(kind, values, got[key][kind], address_mask=0):
                yield f"ident {key[0]} {kind}:\n  got  {got[key][kind][:80]}\n  want {values[:80]}"
