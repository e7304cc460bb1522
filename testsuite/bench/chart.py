"""The README's chart: steady-state overhead by workload."""

import math
from html import escape

from .figures import HELD_OUT_MEAN, TUNED_MEAN, Table

SERIES = {
    "libgcov": ("libgcov, racy", "#9aa3ad"),
    "clang": ("clang, racy", "#e0a030"),
    "compactprof": ("compactprof, exact", "#1f66c1"),
}
WIDTH, HEIGHT = 880, 330
LEFT, RIGHT, TOP, BOTTOM = 52, 868, 76, 284
BAR = 16
GRID_PERCENT = 20


def _text(x: float, y: float, text: str, size: int = 12, anchor: str = "middle") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size}" text-anchor="{anchor}"'
    return f"<text {place}>{escape(text)}</text>"


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    extent = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {extent} fill="{colour}"/>'


def render(steady: Table) -> str:
    percents = {
        case: [(line[name].value - 1) * 100 for name in SERIES]
        for case, line in steady.items()
        if case not in (TUNED_MEAN, HELD_OUT_MEAN)
    }
    grid_lines = math.ceil(max(v for group in percents.values() for v in group) / GRID_PERCENT)
    scale = (BOTTOM - TOP) / (grid_lines * GRID_PERCENT)
    title = "Run time added by profiling, in percent of the plain build's (lower is better)"
    parts = [_box(0, 0, WIDTH, HEIGHT, "white"), _text(LEFT, 24, title, 15, "start")]

    for index, (label, colour) in enumerate(SERIES.values()):
        key = LEFT + index * 130
        parts += [_box(key, 38, 12, 12, colour), _text(key + 17, 48, label, anchor="start")]
    for percent in range(0, grid_lines * GRID_PERCENT + 1, GRID_PERCENT):
        y = BOTTOM - percent * scale
        parts.append(_box(LEFT, y, RIGHT - LEFT, 1, "#e3e6ea"))
        parts.append(_text(LEFT - 6, y + 4, f"{percent}%", anchor="end"))
    for index, (case, values) in enumerate(percents.items()):
        middle = LEFT + (index + 0.5) * (RIGHT - LEFT) / len(percents)
        for line, word in enumerate(case.split()):
            parts.append(_text(middle, BOTTOM + 18 + 14 * line, word))
        for position, (value, (_, colour)) in enumerate(zip(values, SERIES.values())):
            x = middle + (position - len(SERIES) / 2) * BAR
            height = max(value, 0) * scale
            parts.append(_box(x, BOTTOM - height, BAR - 1, height, colour))
            parts.append(_text(x + BAR / 2, BOTTOM - height - 4, str(round(value)), 9))

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="sans-serif" fill="#24292f" role="img">\n'
        + "\n".join([f"<title>{escape(title)}</title>", *parts, "</svg>\n"])
    )
