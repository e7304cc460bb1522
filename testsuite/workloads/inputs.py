"""Input files for the workloads.  Each function gets the workload's source tree."""

import random
from json import dumps
from pathlib import Path


def _words(generator: random.Random, count: int) -> str:
    return " ".join(
        "".join(generator.choices("etaoinshrdlucmfw", k=generator.randint(2, 9)))
        for _ in range(count)
    )


def source_text(tree: Path) -> bytes:
    files = sorted(path for end in ("c", "h", "md") for path in tree.rglob(f"*.{end}"))
    return b"".join(path.read_bytes() for path in files)


def markdown(tree: Path) -> bytes:
    return (tree / "test/spec.txt").read_bytes() * 20


def xml(_: Path) -> bytes:
    generator = random.Random(1)
    items = "".join(
        f'<item id="{number}" kind="{_words(generator, 1)}" x:rank="{number % 7}">\n'
        f"  <name>{_words(generator, 2)} &amp; sons</name><!-- {_words(generator, 2)} -->\n"
        f"  <x:note>{_words(generator, generator.randint(1, 20))}</x:note><end/>\n"
        "</item>\n"
        for number in range(20000)
    )
    return f'<?xml version="1.0"?>\n<list xmlns:x="urn:x">\n{items}</list>\n'.encode()


def yaml(_: Path) -> bytes:
    generator = random.Random(1)
    return "".join(
        f"- id: {number}\n"
        f'  name: "{_words(generator, 2)}"\n'
        f"  tags: [{_words(generator, generator.randint(1, 5)).replace(' ', ', ')}]\n"
        f"  place: {{x: {generator.random():.3f}, y: {generator.random():.3f}}}\n"
        f"  note: |\n    {_words(generator, generator.randint(1, 12))}\n"
        for number in range(20000)
    ).encode()


def json(_: Path) -> bytes:
    generator = random.Random(1)
    items = [
        {
            "id": number,
            "name": _words(generator, 2),
            "tags": _words(generator, generator.randint(1, 5)).split(),
            "place": {"x": round(generator.random(), 3), "y": generator.random()},
            "open": generator.random() < 0.5,
            "note": f'"{_words(generator, generator.randint(1, 12))}"\n',
        }
        for number in range(8000)
    ]
    return dumps(items).encode()
