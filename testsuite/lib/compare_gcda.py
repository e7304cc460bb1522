"""Compare two .gcda files, or two trees of them, and print how they differ.

Stamps and the order of top-value pairs are free.  Of a site where WANT lost values, only the total
is compared.  "ior" counters hold addresses, so unless told otherwise only their being zero is.
An inlined function is numbered just after its caller, so of first-run counters too only their being
zero is compared, and with --order their order.
"""
import argparse
import os
import sys
from collections.abc import Iterator
from glob import glob

import gcda


def counters_agree(kind: str, want: list[int], got: list[int], address_mask: int) -> bool:
    if kind == "ior":
        return ([(value != 0, value & address_mask) for value in want]
                == [(value != 0, value & address_mask) for value in got])
    if kind == "first-run":
        return list(map(bool, want)) == list(map(bool, got))
    if kind not in gcda.TOP_KINDS:
        return want == got
    want_sites, got_sites = gcda.sites(want), gcda.sites(got)
    return len(want_sites) == len(got_sites) and all(
        left == right if sum(left.pairs.values()) == left.total
        else abs(left.total) == abs(right.total) >= sum(right.pairs.values())
        for left, right in zip(want_sites, got_sites))


def differences(want: gcda.Unit, got: gcda.Unit, ignored: list[str],
                address_mask: int = 0) -> Iterator[str]:
    for field in sorted({*want.header, *got.header} - {"stamp", *ignored}):
        if want.header.get(field) != got.header.get(field):
            yield f"{field} is {got.header.get(field)}, want {want.header.get(field)}"
    if ([(function.identity, list(function.counters)) for function in want.functions]
            != [(function.identity, list(function.counters)) for function in got.functions]):
        yield "the functions or their kinds of counter differ"
        return
    for index, (left, right) in enumerate(zip(want.functions, got.functions)):
        for kind, values in left.counters.items():
            if kind not in ignored and not counters_agree(kind, values, right.counters[kind],
                                                          address_mask):
                yield (f"function {index} (ident {left.identity[0]}) {kind}:\n"
                       f"  got  {right.counters[kind][:80]}\n  want {values[:80]}")


def first_run_ranks(units: list[gcda.Unit]) -> list[int]:
    """The first-run numbers of all functions, with the gaps between them closed."""
    numbers = [number for unit in units for function in unit.functions
               for number in function.counters.get("first-run", [])]
    ranks = {number: rank for rank, number in enumerate(sorted({0, *numbers}))}
    return [ranks[number] for number in numbers]


def files_under(path: str) -> dict[str, str]:
    if not os.path.isdir(path):
        return {"": path}
    return {name: os.path.join(path, name)
            for name in glob("**/*.gcda", root_dir=path, recursive=True)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ignore", action="append", default=[], metavar="KIND",
                        choices=[*gcda.KINDS, "runs", "sum_max", "checksum"])
    parser.add_argument("--address-mask", type=lambda text: int(text, 0), default=0,
                        help="bits of ior counters to compare")
    parser.add_argument("--order", action="store_true",
                        help="functions first ran in the same order; for code that is not inlined")
    parser.add_argument("want")
    parser.add_argument("got")
    arguments = parser.parse_args()

    want, got = files_under(arguments.want), files_under(arguments.got)
    problems = [] if want else [f"no .gcda file in {arguments.want}"]
    problems += [f"{name}: missing" for name in sorted(want.keys() - got.keys())]
    problems += [f"{name}: unexpected" for name in sorted(got.keys() - want.keys())]
    names = sorted(want.keys() & got.keys())
    want_units, got_units = ([gcda.read(files[name]) for name in names] for files in (want, got))
    for name, left, right in zip(names, want_units, got_units):
        problems += [f"{got[name]}: {text}"
                     for text in differences(left, right, arguments.ignore, arguments.address_mask)]
    if arguments.order and "first-run" not in arguments.ignore:
        want_order, got_order = first_run_ranks(want_units), first_run_ranks(got_units)
        if want_order != got_order:
            problems.append(f"order of first runs:\n  got  {got_order[:80]}\n  want {want_order[:80]}")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
