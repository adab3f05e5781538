"""Paper-cut pictures as SVG text. y is down. A picture takes in the gradients and symbols that it refers to."""

import hashlib
import math
import re
from collections.abc import Iterable, Sequence

from kit import svg
from kit.svg import Point, through

Part = str | Iterable[str]
#: A colour, perhaps with alpha, and perhaps after its offset.
Stop = str | tuple[float, str]

_DEFINITIONS: dict[str, str] = {}
_ID = re.compile(r"def-[0-9a-f]{12}")


def join(*parts: Part) -> str:
    return "".join(part if isinstance(part, str) else "".join(part) for part in parts)


def _define(tag: str, body: str, **attributes: svg.Attribute) -> str:
    name = "def-" + hashlib.sha256(svg.element(tag, body, **attributes).encode()).hexdigest()[:12]
    _DEFINITIONS[name] = svg.element(tag, body, id=name, **attributes) + "\n"
    return name


def _gradient(tag: str, stops: Sequence[Stop], **attributes: svg.Attribute) -> str:
    body = ""
    for index, stop in enumerate(stops):
        offset, colour = stop if isinstance(stop, tuple) else (index / (len(stops) - 1), stop)
        body += svg.stop(f"{offset:.2g}", colour[:7], f"{int(colour[7:], 16) / 255:.2f}" if colour[7:] else None)
    return f"url(#{_define(tag, body, **attributes)})"


def down(*stops: Stop) -> str:
    return _gradient("linearGradient", stops, **svg.DOWNWARDS)


def across(*stops: Stop) -> str:
    return _gradient("linearGradient", stops)


def radial(*stops: Stop) -> str:
    return _gradient("radialGradient", stops)


def symbol(*parts: Part) -> str:
    return _define("g", "\n" + join(*parts))


def put(name: str, x: float, y: float, scale: float = 1, turn: float = 0, tall: float | None = None) -> str:
    """Places a symbol. A negative scale mirrors it, and `tall` is another scale for y."""
    turned = f" rotate({turn:.0f})" if turn else ""
    scaled = f" scale({scale:.2f} {tall or abs(scale):.2f})" if scale != 1 or tall else ""
    return f'<use href="#{name}" transform="translate({x:.0f} {y:.0f}){turned}{scaled}"/>\n'


def inside(outline: str, *parts: Part) -> str:
    return f'<g clip-path="url(#{_define("clipPath", shape(outline, "#000").strip())})">\n{join(*parts)}</g>\n'


def _short(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def shape(path: str, fill: str, stroke: str = "", width: float = 2.5, opacity: float = 1) -> str:
    rounded = re.sub(r"\d+\.\d{2,}(e-\d+)?", lambda number: f"{round(float(number[0]), 1):g}", path)
    return svg.path(rounded, fill, stroke, _short(width, 3), _short(opacity, 2)) + "\n"


def line(path: Part, colour: str, width: float, opacity: float = 1) -> str:
    return shape(join(path), "none", colour, width, opacity)


def oval(x: float, y: float, wide: float, tall: float, fill: str, opacity: float = 1) -> str:
    return svg.oval(x, y, _short(wide, 3), _short(tall, 3), fill, opacity=_short(opacity, 2)) + "\n"


def dot(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, fill, opacity)


def box(x: float, y: float, width: float, height: float, fill: str, opacity: float = 1, corner: float = 0) -> str:
    return svg.box(x, y, width, height, fill, corner or None, opacity=_short(opacity, 2)) + "\n"


def smooth(points: Sequence[Point]) -> str:
    """From the first point to the last, rounding the corners between."""
    bends = zip(points[1:-1], points[2:], strict=True)
    curves = "".join(f"Q{x:.1f} {y:.1f} {(x + u) / 2:.1f} {(y + v) / 2:.1f}" for (x, y), (u, v) in bends)
    return f"{through(points[:1])}{curves}L{points[-1][0]:.1f} {points[-1][1]:.1f}"


def wave(width: int, level: float, *ripples: tuple[float, int, float]) -> str:
    """A line that joins up when tiled. Each ripple is a height, a number of cycles and a phase."""

    def height(x: float) -> float:
        return level + sum(size * math.sin(math.tau * cycles * x / width + phase) for size, cycles, phase in ripples)

    return smooth([(x, height(x)) for x in range(-50, width + 51, 25)])


def picture(path: str, width: int, height: int, *parts: Part, origin: Point = (0, 0), detail: float = 1) -> None:
    """Soft pictures have less `detail`, to save memory, and their sprites give their size."""
    body = join(*parts)
    used = list(dict.fromkeys(_ID.findall(body)))
    for name in used:
        used += [inner for inner in dict.fromkeys(_ID.findall(_DEFINITIONS[name])) if inner not in used]
    definitions = f"<defs>\n{join(_DEFINITIONS[name] for name in used)}</defs>\n" if used else ""
    text = _ID.sub(lambda name: f"d{used.index(name[0])}", definitions + body)
    style = {"viewBox": f"{origin[0]} {origin[1]} {width} {height}", "preserveAspectRatio": "none", **svg.ROUNDED}
    svg.write_svg(f"fortune/art/{path}", round(width * detail), round(height * detail), f"\n{text}", **style)


def strip(path: str, *stops: Stop) -> None:
    """A gradient, for a sprite to stretch."""
    picture(path, 8, 200, box(0, 0, 8, 200, down(*stops)))
