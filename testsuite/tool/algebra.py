"""Check the tool against the merge rules, written out again here.  Usage: algebra.py [SEEDS]"""
import json
import os
import random
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

import gcda

LARGEST = 2**63 - 1
KINDS_BY_VERSION = {b"B13*": 8, b"B22*": 8, b"B44*": 9, b"B62*": 10}
BIT_SETS = ("ior", "conditions", "paths")
PLACES = ("a.gcda", "sub dir/a.gcda", "ü.gcda")
Tree = dict[str, gcda.Unit]


def flatten(sites: list[gcda.Site]) -> list[int]:
    """Pairs come in the tool's order, by unsigned value."""
    return [
        number
        for site in sites
        for number in (
            site.total,
            len(site.pairs),
            *sum(sorted(site.pairs.items(), key=lambda pair: pair[0] % 2**64), ()),
        )
    ]


def random_counters(dice: random.Random, kind: str, length: int, bits: int) -> list[int]:
    if kind in gcda.TOP_KINDS:
        pairs = [
            {value: dice.randint(1, 99) for value in dice.sample(range(-9, 20), dice.randint(0, 5))}
            for _ in range(length)
        ]
        return flatten([gcda.Site(sum(site.values()), site) for site in pairs])
    return [dice.getrandbits(dice.randint(1, bits)) * (dice.random() < 0.6) for _ in range(length)]


def random_tree(seed: int, dice: random.Random, bits: int) -> Tree:
    """Trees of one SEED have the same functions, and DICE gives their counts."""
    shape = random.Random(seed)
    version, kind_count = list(KINDS_BY_VERSION.items())[seed % len(KINDS_BY_VERSION)]
    header = {
        "version": int.from_bytes(version, "big"),
        "stamp": 7,
        "runs": dice.randint(1, 5),
        "sum_max": dice.getrandbits(31),
    } | ({} if version == b"B13*" else {"checksum": seed})
    tree = {}
    for place in PLACES:
        kinds = [kind for kind in gcda.KINDS[:kind_count] if kind == "arcs" or shape.random() < 0.7]
        tree[place] = gcda.Unit(
            header,
            [
                gcda.Function(
                    tuple(shape.getrandbits(31) for _ in range(3)),
                    {
                        kind: random_counters(dice, kind, shape.choice([0, 4, 12]), bits)
                        for kind in kinds
                    },
                )
                for _ in range(shape.randint(2, 6))
            ],
        )
    return tree


def encode(unit: gcda.Unit) -> bytes:
    header = unit.header
    length_unit = 1 if "checksum" in header else 4
    words = [
        gcda.MAGIC,
        *(header[key] for key in ("version", "stamp", "checksum") if key in header),
        gcda.SUMMARY_TAG,
        8 // length_unit,
        header["runs"],
        header["sum_max"],
    ]
    data = struct.pack(f"<{len(words)}I", *words)
    for function in unit.functions:
        data += struct.pack("<5I", gcda.FUNCTION_TAG, 12 // length_unit, *function.identity)
        for kind, values in function.counters.items():
            tag = gcda.FIRST_COUNTER_TAG + (gcda.KINDS.index(kind) << 17)
            data += struct.pack(f"<2I{len(values)}q", tag, 8 * len(values) // length_unit, *values)
    return data + bytes(4)


def write_tree(root: Path, tree: Tree) -> Path:
    for place, unit in tree.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).write_bytes(encode(unit))
    return root


def merged_site(copies: tuple[gcda.Site, ...], weights: list[int]) -> gcda.Site:
    pairs: Counter[int] = sum(
        (
            Counter({value: count * weight for value, count in site.pairs.items()})
            for site, weight in zip(copies, weights)
        ),
        Counter(),
    )
    return gcda.Site(sum(pairs.values()), pairs)


def merged_counters(kind: str, copies: list[list[int]], weights: list[int]) -> list[int]:
    if kind in gcda.TOP_KINDS:
        return flatten([merged_site(site, weights) for site in zip(*map(gcda.sites, copies))])
    if kind in BIT_SETS:
        return [reduce(or_, values) for values in zip(*copies)]
    if kind == "first-run":
        return [min(filter(None, values), default=0) for values in zip(*copies)]
    return [min(sum(map(int.__mul__, values, weights)), LARGEST) for values in zip(*copies)]


def merged_unit(copies: list[gcda.Unit], weights: list[int]) -> gcda.Unit:
    summary = {
        key: min(
            sum(unit.header[key] * weight for unit, weight in zip(copies, weights)), 2**32 - 1
        )
        for key in ("runs", "sum_max")
    }
    return gcda.Unit(
        copies[0].header | summary,
        [
            gcda.Function(
                same[0].identity,
                {
                    kind: merged_counters(
                        kind, [function.counters[kind] for function in same], weights
                    )
                    for kind in same[0].counters
                },
            )
            for same in zip(*(unit.functions for unit in copies))
        ],
    )


def tool(*arguments: object) -> Any:
    return json.loads(
        subprocess.run(
            [os.environ["COMPACTPROF"], *map(str, arguments), "--json"],
            check=True,
            capture_output=True,
        ).stdout
    )


class Case:
    def __init__(self, seed: int, bits: int) -> None:
        self.dice = random.Random(f"{seed} {bits}")
        self.home = Path(f"case-{seed}-{bits}")
        self.trees = [random_tree(seed, self.dice, bits) for _ in range(4)]
        self.roots = [write_tree(self.home / f"tree{i}", tree) for i, tree in enumerate(self.trees)]
        self.made = 0

    def make(self, *arguments: object) -> Path:
        self.made += 1
        tool(*arguments, "-o", self.home / f"{self.made}.bin")
        return self.home / f"{self.made}.bin"


def converted(profile: Path) -> Tree:
    tool("convert", "--output-dir", profile.with_suffix(""), profile)
    return {place: gcda.read(str(profile.with_suffix("") / place)) for place in PLACES}


def counters(tree: Tree, *kinds: str) -> list[int]:
    return [
        value
        for unit in tree.values()
        for function in unit.functions
        for kind in kinds
        for value in function.counters.get(kind, [])
    ]


def weights_follow_the_rules_and_sums_saturate(case: Case) -> bool:
    weights = [case.dice.randint(1, 9) for _ in case.trees]
    got = converted(case.make("merge", "-w", ",".join(map(str, weights)), *case.roots))
    return got == {
        place: merged_unit([tree[place] for tree in case.trees], weights) for place in PLACES
    }


def order_and_grouping_leave_the_bytes_alone(case: Case) -> bool:
    shuffled = case.dice.sample(case.roots, len(case.roots))
    halves = case.make("merge", *shuffled[:2]), case.make("merge", *shuffled[2:])
    return (
        len({case.make("merge", *inputs).read_bytes() for inputs in (case.roots, shuffled, halves)})
        == 1
    )


def scaling_rounds_counts_and_leaves_the_rest(case: Case) -> bool:
    factor = Fraction(case.dice.randint(1, 9), case.dice.choice([11, 1024]))
    before, after = case.trees[0], converted(case.make("scale", "-s", factor, case.roots[0]))
    return counters(before, "first-run", *BIT_SETS) == counters(
        after, "first-run", *BIT_SETS
    ) and all(
        (old > 0) == (new > 0) and abs(new - old * factor) < 1
        for old, new in zip(counters(before, "arcs"), counters(after, "arcs"))
    )


def overlap_follows_its_definition(case: Case) -> bool:
    first, second = (counters(tree, "arcs") for tree in case.trees[:2])
    totals = sum(first), sum(second)
    want = sum(min(a / totals[0], b / totals[1]) for a, b in zip(first, second))
    return all(
        abs(tool("overlap", *pair)["overlap"] - want) < 1e-9
        for pair in (case.roots[:2], case.roots[1::-1])
    )


def the_working_set_is_exact(case: Case) -> bool:
    counts = sorted(counters(case.trees[0], "arcs"), reverse=True)
    rows = tool("show", case.roots[0])["working_set"]
    return len(rows) == 9 and all(
        sum(counts[: row["counters"] - 1])
        < Fraction(str(row["share"])) * sum(counts)
        <= sum(counts[: row["counters"]])
        and row["smallest_count"] == counts[row["counters"] - 1]
        for row in rows
    )


def subtract_and_intersect_split_the_bit_sets(case: Case) -> bool:
    first, second, only, both = (
        counters(tree, "conditions", "paths")
        for tree in (
            *case.trees[:2],
            *(
                converted(case.make(command, *case.roots[:2]))
                for command in ("subtract", "intersect")
            ),
        )
    )
    return only == [a & ~b for a, b in zip(first, second)] and both == [
        a & b for a, b in zip(first, second)
    ]


PROPERTIES: list[Callable[[Case], bool]] = [
    weights_follow_the_rules_and_sums_saturate,
    order_and_grouping_leave_the_bytes_alone,
    scaling_rounds_counts_and_leaves_the_rest,
    overlap_follows_its_definition,
    the_working_set_is_exact,
    subtract_and_intersect_split_the_bit_sets,
]


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else 4
    cases = [Case(seed, bits) for seed in range(seeds) for bits in (12, 63)]
    for holds in PROPERTIES:
        failures = [str(case.home) for case in cases if not holds(case)]
        print("FAIL:" if failures else "PASS:", holds.__name__.replace("_", " "), *failures)


if __name__ == "__main__":
    main()
