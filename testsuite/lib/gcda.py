"""Read the .gcda files of GCC 11 to 16.  Shares no code with the product, so as to judge it."""
import struct
import sys
from typing import NamedTuple

KINDS = ("arcs", "interval", "pow2", "top-value", "indirect-call", "average", "ior", "first-run",
         "conditions", "paths")
TOP_KINDS = ("top-value", "indirect-call")
MAGIC = 0x67636461
SUMMARY_TAG = 0xA1000000
FUNCTION_TAG = 0x01000000
FIRST_COUNTER_TAG = 0x01A10000
MOST_PAIRS = 32


class Function(NamedTuple):
    identity: tuple[int, ...]  # ident, line checksum, CFG checksum
    counters: dict[str, list[int]]


class Unit(NamedTuple):
    header: dict[str, int]  # version, stamp, checksum, runs, sum_max
    functions: list[Function]


class Site(NamedTuple):
    total: int
    pairs: dict[int, int]


def sites(counters: list[int]) -> list[Site]:
    """Split the counters of a top-value or indirect-call record."""
    found = []
    at = 0
    while at < len(counters):
        total, length = counters[at:at + 2]
        flat = counters[at + 2:at + 2 + 2 * length]
        pairs = dict(zip(flat[::2], flat[1::2]))
        if len(pairs) != length or length > MOST_PAIRS:
            raise ValueError(f"a site claims {length} pairs and has {len(pairs)} distinct values")
        found.append(Site(total, pairs))
        at += 2 + 2 * length
    return found


def read(path: str) -> Unit:
    with open(path, "rb") as file:
        data = file.read()
    if data.startswith(b"gcda"):  # From a big-endian target.  Counters keep their low word first.
        data = b"".join(data[at:at + 4][::-1] for at in range(0, len(data), 4))
    magic, version, stamp = struct.unpack_from("<3I", data)
    if magic != MAGIC:
        raise ValueError(f"{path} is not a .gcda file")
    unit = Unit({"version": version, "stamp": stamp}, [])
    at, length_unit = 12, 4
    if version >> 16 >= int.from_bytes(b"B2", "big"):
        unit.header["checksum"] = struct.unpack_from("<I", data, at)[0]
        at, length_unit = 16, 1

    while data[at:] != bytes(4):
        tag, length = struct.unpack_from("<Ii", data, at)
        at += 8
        length *= length_unit
        if tag == SUMMARY_TAG:
            unit.header["runs"], unit.header["sum_max"] = struct.unpack_from("<2I", data, at)
        elif tag == FUNCTION_TAG:
            unit.functions.append(Function(struct.unpack_from(f"<{length // 4}I", data, at), {}))
        else:
            kind, rest = divmod(tag - FIRST_COUNTER_TAG, 1 << 17)
            if rest or not 0 <= kind < len(KINDS) or not unit.functions:
                raise ValueError(f"{path} has a stray tag {tag:#x}")
            unit.functions[-1].counters[KINDS[kind]] = (
                [0] * (-length // 8) if length < 0
                else list(struct.unpack_from(f"<{length // 8}q", data, at)))
        at += max(length, 0)
    return unit


def print_field(path: str, field: str) -> None:
    unit = read(path)
    if field not in KINDS:
        print(unit.header[field])
        return
    for function in unit.functions:
        if function.counters.get(field):
            print(*function.counters[field])


if __name__ == "__main__":
    print_field(*sys.argv[1:])
