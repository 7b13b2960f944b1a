"""Line charts as SVG."""

import math
from collections.abc import Callable, Collection, Sequence
from html import escape
from itertools import cycle
from typing import NamedTuple

# Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
LEFT, TOP, HEIGHT = 60, 36, 320


class Axis(NamedTuple):
    label: str
    ticks: Sequence[float]  # the first and last are its ends
    show: Callable[[float], str]
    scale: Callable[[float], float] = float

    def share(self, value: float) -> float:
        low, high = self.scale(self.ticks[0]), self.scale(self.ticks[-1])
        return (self.scale(value) - low) / (high - low)


class Dot(NamedTuple):
    note: str  # shown when the pointer rests on it
    radius: float = 3.5


class Line(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    dots: Sequence[Dot] = ()
    guide: bool = False  # grey and dashed, for reference


def percent_axis(label: str, shares: Collection[float]) -> Axis:
    low, high = 100 * min(shares), 100 * max(shares)
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 8 * step)
    first = min(math.floor(low / step), 100 // step - 1)
    last = max(math.ceil(high / step), first + 1)
    return Axis(label, [n * step / 100 for n in range(first, last + 1)], "{:.0%}".format)


def log_axis(label: str, counts: Collection[float]) -> Axis:
    first = math.floor(math.log10(min(counts)))
    last = max(math.ceil(math.log10(max(counts))), first + 1)
    return Axis(label, [10**n for n in range(first, last + 1)], "{:,}".format, math.log10)


def chart(title: str, x: Axis, y: Axis, lines: Sequence[Line], width: int = 600) -> str:
    """The legend is at the bottom right, which rising lines leave free."""
    right, bottom = LEFT + width, TOP + HEIGHT

    def at(point: tuple[float, float]) -> tuple[float, float]:
        return LEFT + width * x.share(point[0]), bottom - HEIGHT * y.share(point[1])

    parts = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(LEFT, 20, title, 'font-weight="bold"'),
        _text(LEFT + width / 2, bottom + 40, x.label, 'text-anchor="middle"'),
        _text(-TOP - HEIGHT / 2, 14, y.label, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for tick in x.ticks:
        place = at((tick, y.ticks[0]))[0]
        parts.append(_path([(place, TOP), (place, bottom)], 'stroke="#e4e4e4"'))
        parts.append(_text(place, bottom + 18, x.show(tick), 'text-anchor="middle"'))
    for tick in y.ticks:
        place = at((x.ticks[0], tick))[1]
        parts.append(_path([(LEFT, place), (right, place)], 'stroke="#e4e4e4"'))
        parts.append(_text(LEFT - 6, place + 4, y.show(tick), 'text-anchor="end"'))

    colours = cycle(COLOURS)
    for row, line in enumerate(lines):
        colour = "#888" if line.guide else next(colours)
        style = f'stroke="{colour}" stroke-width="2"' + ' stroke-dasharray="5 4"' * line.guide
        level = bottom - 18 * (len(lines) - row) + 4
        parts.append(_path(list(map(at, line.points)), style))
        parts.append(_path([(right - 32, level), (right - 8, level)], style))
        parts.append(_text(right - 38, level + 4, line.name, 'text-anchor="end"'))
        dots = line.dots or [Dot(f"{x.show(a)}: {b:.2%}") for a, b in line.points]
        for point, dot in () if line.guide else zip(line.points, dots, strict=True):
            shape = 'cx="{:.1f}" cy="{:.1f}" r="{:.1f}"'.format(*at(point), dot.radius)
            note = f"<title>{_safe(dot.note)}</title>"
            parts.append(f'<circle {shape} fill="{colour}">{note}</circle>')
    across, down = right + 36, bottom + 50
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" role="img" aria-label="{_safe(title)}" '
        'font-family="sans-serif" font-size="13" fill="#222">'
    )
    return "\n".join([start, *parts, "</svg>\n"])


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{_safe(text)}</text>'


def _path(points: Sequence[tuple[float, float]], style: str) -> str:
    steps = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{steps}" fill="none" {style}/>'


def _safe(text: str) -> str:
    """XML has no way to write a control character."""
    return escape("".join(filter(str.isprintable, text)))
