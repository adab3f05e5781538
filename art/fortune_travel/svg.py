"""Paper-cut pictures as SVG text. y is down. A picture takes in the gradients and symbols that it refers to."""

import hashlib
import math
import re
from collections.abc import Iterable, Sequence

from kit import write

Point = tuple[float, float]
Part = str | Iterable[str]
#: A colour, perhaps with alpha, and perhaps after its offset.
Stop = str | tuple[float, str]

_DEFINITIONS: dict[str, str] = {}
_ID = re.compile(r"def-[0-9a-f]{12}")


def join(*parts: Part) -> str:
    return "".join(part if isinstance(part, str) else "".join(part) for part in parts)


def _define(tag: str, attributes: str, body: str) -> str:
    name = "def-" + hashlib.sha256((tag + attributes + body).encode()).hexdigest()[:12]
    _DEFINITIONS[name] = f'<{tag} id="{name}"{attributes}>{body}</{tag}>\n'
    return name


def _gradient(tag: str, attributes: str, stops: Sequence[Stop]) -> str:
    body = ""
    for index, stop in enumerate(stops):
        offset, colour = stop if isinstance(stop, tuple) else (index / (len(stops) - 1), stop)
        alpha = f' stop-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
        body += f'<stop offset="{offset:.2g}" stop-color="{colour[:7]}"{alpha}/>'
    return f"url(#{_define(tag, attributes, body)})"


def down(*stops: Stop) -> str:
    return _gradient("linearGradient", ' x2="0" y2="1"', stops)


def across(*stops: Stop) -> str:
    return _gradient("linearGradient", "", stops)


def radial(*stops: Stop) -> str:
    return _gradient("radialGradient", "", stops)


def symbol(*parts: Part) -> str:
    return _define("g", "", "\n" + join(*parts))


def put(name: str, x: float, y: float, scale: float = 1, turn: float = 0, tall: float | None = None) -> str:
    """Places a symbol. A negative scale mirrors it, and `tall` is another scale for y."""
    turned = f" rotate({turn:.0f})" if turn else ""
    scaled = f" scale({scale:.2f} {tall or abs(scale):.2f})" if scale != 1 or tall else ""
    return f'<use href="#{name}" transform="translate({x:.0f} {y:.0f}){turned}{scaled}"/>\n'


def inside(outline: str, *parts: Part) -> str:
    return f'<g clip-path="url(#{_define("clipPath", "", shape(outline, "#000").strip())})">\n{join(*parts)}</g>\n'


def _faded(opacity: float) -> str:
    return f' opacity="{opacity:.2g}"' if opacity != 1 else ""


def shape(path: str, fill: str, stroke: str = "", width: float = 2.5, opacity: float = 1) -> str:
    rounded = re.sub(r"\d+\.\d{2,}(e-\d+)?", lambda number: f"{round(float(number[0]), 1):g}", path)
    edge = f' stroke="{stroke}" stroke-width="{width:.3g}"' if stroke else ""
    return f'<path d="{rounded}" fill="{fill}"{edge}{_faded(opacity)}/>\n'


def line(path: Part, colour: str, width: float, opacity: float = 1) -> str:
    return shape(join(path), "none", colour, width, opacity)


def oval(x: float, y: float, wide: float, tall: float, fill: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x:.4g}" cy="{y:.4g}" rx="{wide:.3g}" ry="{tall:.3g}" fill="{fill}"{_faded(opacity)}/>\n'


def dot(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, fill, opacity)


def box(x: float, y: float, width: float, height: float, fill: str, opacity: float = 1, corner: float = 0) -> str:
    rounded = f' rx="{corner:g}"' if corner else ""
    return f'<rect x="{x:.4g}" y="{y:.4g}" width="{width:.4g}" height="{height:.4g}"{rounded} fill="{fill}"{_faded(opacity)}/>\n'


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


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
    size = f'width="{width * detail:.0f}" height="{height * detail:.0f}" viewBox="{origin[0]} {origin[1]} {width} {height}"'
    style = 'preserveAspectRatio="none" stroke-linecap="round" stroke-linejoin="round"'
    write(f"fortune/art/{path}.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>\n{text}</svg>\n')


def strip(path: str, *stops: Stop) -> None:
    """A gradient, for a sprite to stretch."""
    picture(path, 8, 200, box(0, 0, 8, 200, down(*stops)))
